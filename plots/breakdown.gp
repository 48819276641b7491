# The median time of a run, split by the shares of a traced run. Redraw with: gnuplot breakdown.gp
name = 'breakdown'
heading = 'Time of one run by phase, in ms'
legend = 'kernels allocate free host'
legend_colour(i) = i == 1 ? 0x0072B2 : i == 2 ? 0xE69F00 : i == 3 ? 0xF0E442 : 0x444444

phases_up_to(i) = i == 0 ? 0 : sum [phase = 1:i] column(8 + phase)

draw = "set xrange [*:*]; longest = 0; \
    stats data using (longest = $1 == panel && valid(8) && $8 > longest ? $8 : longest, 0):(0) nooutput; \
    limit = (longest > 0 ? longest : 1) / (1 - caption_share); \
    decade = 10.0**floor(log10(limit / 2)); \
    set xrange [0 : limit]; set xtics decade * (limit / decade > 10 ? 5 : limit / decade > 5 ? 2 : 1); \
    plot for [i = 1:4] data using (0):(in_panel($2)):(phases_up_to(i - 1)):(phases_up_to(i)):($2 - 0.38):($2 + 0.38) \
            with boxxyerror fillcolor rgb legend_colour(i), \
        data using (valid(8) ? $8 : 0):(in_panel($2)):7 with labels left offset 0.4, 0 font ',9'"

load 'panels.gp'
