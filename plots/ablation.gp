# What each toggle gains alone, and what is left without it. Redraw with: gnuplot ablation.gp
name = 'ablation'
load 'panels.gp'
heading = 'Speedup from each toggle, with its interval'
evaluate use_ratios
evaluate render
