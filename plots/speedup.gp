# Speedups over the baseline, on one logarithmic scale. Redraw with: gnuplot speedup.gp
name = 'speedup'
load 'panels.gp'
heading = 'Speedup over the baseline, with its interval'
evaluate use_ratios
evaluate render
