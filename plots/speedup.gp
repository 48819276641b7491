# Speedups over the baseline, on one logarithmic axis for all panels. Redraw with: gnuplot speedup.gp
name = 'speedup'
heading = 'Speedup over the baseline, with its interval'
legend = ''

set datafile separator tab
set datafile columnheaders
lowest = 0.8
highest = 2.0
stats name.'.tsv' using (lowest = valid(9) && $9 < lowest ? $9 : lowest, \
    highest = valid(10) && $10 > highest ? $10 : highest, 0) nooutput

set logscale x
set format x '%g×'
set xtics (0.01, 0.1, 0.5, 1, 2, 5, 10, 20, 50, 100)
if (highest / lowest > 150) { set xtics autofreq 10; unset mxtics }
set arrow from 1, graph 0 to 1, graph 1 nohead linecolor rgb '#444444' front

draw = "set xrange [lowest : lowest * (highest / lowest)**(1 / (1 - caption_share))]; \
    plot data using (1):(in_panel($2)):(1):(valid(8) ? $8 : 1):($2 - 0.38):($2 + 0.38):(colours[int($3) % 8 + 1]) \
            with boxxyerror fillcolor rgb variable, \
        data using 9:(in_panel($2)):($10 - $9):(0) with vectors nohead linecolor rgb 'black', \
        data using (valid(10) && $10 > 1 ? $10 : 1):(in_panel($2)):7 \
            with labels left offset 0.4, 0 font ',9'"

load 'panels.gp'
