# The layout that the figures share: a panel for each workload, and in it a bar for each configuration.
# A figure's script sets these and then loads this file:
#   name      the stem of its data file and of its outputs
#   heading   its title
#   legend    the names of its colours, if they need any, with legend_colour(i)
#   draw      the commands that draw the panel numbered 'panel'
# Text from the data file is only ever held in variables, never evaluated.

set encoding utf8
set datafile separator tab
set datafile columnheaders
data = name.'.tsv'

stats data using 1:2 nooutput
panels = int(STATS_max_x) + 1
bars = int(STATS_max_y) + 1

array titles[panels]
array labels[panels * bars]
do for [i = 1:|labels|] { labels[i] = '' }
label_length = 0
title_length = 0
stats data using (device = strcol(4), titles[int($1) + 1] = strcol(5), \
    labels[int($1 * bars + $2) + 1] = strcol(6), \
    title_length = strlen(strcol(5)) > title_length ? strlen(strcol(5)) : title_length, \
    label_length = strlen(strcol(6)) > label_length ? strlen(strcol(6)) : label_length, 0) nooutput

# Sizes are in points.
larger(a, b) = a > b ? a : b
columns = panels <= 2 ? 1 : panels <= 6 ? 2 : panels <= 12 ? 3 : 4
rows = (panels + columns - 1) / columns
label_width = 16 + 5.6 * label_length
plot_width = larger(columns == 1 ? 400 : 250, 6.5 * title_length)
cell_width = label_width + plot_width + 16
plot_height = 13.0 * bars + 6
cell_height = plot_height + 44
top = words(legend) ? 64 : 46
width = larger(columns * cell_width, 150 + 5.6 * strlen(device))
height = top + rows * cell_height

# The share of a panel's width that is kept free for the captions.
caption_share = 80.0 / plot_width

# Okabe and Ito's colours, which stay apart under colour blindness.
array colours[8] = [0x999999, 0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0xF0E442]
in_panel(value) = $1 == panel ? value : NaN

set style fill solid 1 noborder
set border 1 linecolor rgb '#666666'
set xtics nomirror out scale 0.5 offset 0, 0.3 font ',8'
unset ytics
set grid xtics linetype 1 linecolor rgb '#E4E4E4' back
set yrange [bars - 0.3 : -0.7]
unset key

do for [format in 'svg pdf png'] {
    if (format eq 'svg') {
        set terminal svg size width, height font 'DejaVu Sans,10' noenhanced background 'white'
    }
    if (format eq 'pdf') {
        set terminal pdfcairo size width / 72.0, height / 72.0 font 'DejaVu Sans,10' fontscale 0.75 noenhanced
    }
    if (format eq 'png') {
        set terminal pngcairo size 2 * width, 2 * height font 'DejaVu Sans,10' fontscale 1.5 linewidth 2 noenhanced
    }
    set output name.'.'.format
    set multiplot

    set label 1 heading at screen 10 / width, screen 1 - 16 / height font ',13'
    set label 2 'fusion/reorder/reuse'.(device eq '' ? '' : ' on '.device) \
        at screen 10 / width, screen 1 - 33 / height font ',9' textcolor rgb '#555555'
    do for [i = 1:words(legend)] {
        left = 10 + 80 * (i - 1)
        set object i rectangle from screen left / width, screen 1 - 57 / height \
            to screen (left + 10) / width, screen 1 - 47 / height fillcolor rgb legend_colour(i) \
            fillstyle solid noborder noclip
        set label 3 + i word(legend, i) at screen (left + 14) / width, screen 1 - 52 / height font ',9'
    }

    do for [panel = 0:panels - 1] {
        left = (panel % columns) * cell_width + label_width
        upper = top + (panel / columns) * cell_height + 20
        set lmargin at screen left / width
        set rmargin at screen (left + plot_width) / width
        set tmargin at screen 1 - upper / height
        set bmargin at screen 1 - (upper + plot_height) / height
        set label 3 titles[panel + 1] at screen left / width, screen 1 - (upper - 8) / height \
            font 'DejaVu Sans:Bold,10'
        do for [bar = 0:bars - 1] {
            set label 100 + bar labels[panel * bars + bar + 1] at screen (left - 5) / width, first bar right font ',9'
        }
        evaluate draw
        unset label
        unset object
    }
    unset multiplot
    unset output
}
