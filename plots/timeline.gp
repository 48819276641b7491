# When each launch of a traced run started and ended. Redraw with: gnuplot timeline.gp
name = 'timeline'
most_columns = 1
load 'panels.gp'
heading = 'Kernel timeline, and its length in ms'

# A row without a kernel is the stretch whose launches the results do not hold.
stats data using (valid(8) ? 0 : $10 - $9) nooutput
legend = STATS_max > 0 ? '"later launches, not recorded"' : ''
legend_colour(i) = pale
array shades[4] = [blue, orange, ink, sky]

at_time(ms) = x(smaller(of_largest(ms), 1))
caption_x(unused) = at_time(valid(7) ? $7 : 0)
# A sliver of white parts the launches of one kernel, where they are wide enough to spare it.
box_end(start, end) = end - smaller(0.35, (end - start) / 4)
bars = "data using (x(0)):(y(0)):(at_time($9)):(box_end(at_time($9), at_time($10))):(y(-0.39)):(y(0.39)) \
    :(valid(8) ? shades[int($8) % 4 + 1] : pale) with boxxyerror fillcolor rgb variable"
evaluate render
