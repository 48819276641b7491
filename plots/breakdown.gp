# The median time of a run, split by the shares of a traced run. Redraw with: gnuplot breakdown.gp
name = 'breakdown'
load 'panels.gp'
heading = 'Time of one run by phase, in ms'

stats data using 12 nooutput
legend = 'kernels allocate free host'.(STATS_max > 0 ? ' untraced' : '')
array phase_colours[5] = [blue, orange, yellow, ink, 0xC4C4C4]
legend_colour(i) = phase_colours[i]

up_to(i) = x(of_largest(i == 0 ? 0 : sum [phase = 1:i] column(7 + phase)))
caption_x(unused) = up_to(5)
bars = "for [i = 1:5] data using (x(0)):(y(0)):(up_to(i - 1)):(up_to(i)):(y(-0.39)):(y(0.39)) \
    with boxxyerror fillcolor rgb phase_colours[i]"
evaluate render
