# After how many runs a configuration has earned its compile time back. Redraw with: gnuplot repay.gp
name = 'repay'
load 'panels.gp'
heading = 'Runs needed to repay compiling'

lowest = 1.0
highest = 10.0
do for [i = 1:panels] { highest = larger(highest, largest[i]) }
add_scale = logarithmic_scale
body_height = body_height + 8

caption_x(unused) = x(valid(7) ? of_range($7) : 0)
bars = "data using (x(0)):(y(0)):(x(0)):(caption_x(0)):(y(-0.39)):(y(0.39)):(kind_colour($3)) \
    with boxxyerror fillcolor rgb variable"
evaluate render
