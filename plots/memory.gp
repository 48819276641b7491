# The most memory that a run holds at once. Redraw with: gnuplot memory.gp
name = 'memory'
load 'panels.gp'
heading = 'Peak memory, in MiB'

caption_x(unused) = x(valid(7) ? of_largest($7) : 0)
bars = "data using (x(0)):(y(0)):(x(0)):(caption_x(0)):(y(-0.39)):(y(0.39)):(kind_colour($3)) \
    with boxxyerror fillcolor rgb variable"
evaluate render
