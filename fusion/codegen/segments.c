/* Shares rows out among teams: several short ones to a work-group, or a long one among several. */
#include "fusion/codegen/kernel.h"

enum { TURNS_A_THREAD = 4, OVERLAPPED_ROWS = 16, GROUPS_A_UNIT = 16 };

FbValue *fb_segment_length(FbBuilder *host, FbValue *length, int segments, int unit) {
    return segments == 1 ? length
                         : fb_with(host, fb_divide_up(host, length, (int64_t)segments * unit), FB_MUL, unit);
}

FbSegment fb_segments_shape(FbKernelBuilder *k, int segments, int64_t team_bytes) {
    FbBuilder *b = k->b, *host = k->host;
    const FbLayout *layout = k->layout;
    int first = k->walked_axis, walked = layout->rank - first;
    double length = fb_estimate_count(layout->extents + first, walked) / segments;
    int team_size = fb_team_size(k, length, TURNS_A_THREAD), teams = 1;
    while (teams * team_size < fb_kernel_threads(k) && teams < fb_estimate_count(layout->extents, first) &&
           2 * (int64_t)teams * team_bytes <= k->target->scratch_bytes / 2)
        teams *= 2;
    int64_t group_rows = k->target->gpu_schedule || segments > 1
                             ? teams
                             : (int64_t)MAX(1, (double)fb_chunk_size(k) / MAX(length, 1));
    /* A row's passes overlap with those of the next, but not across groups. */
    double even_share =
        fb_estimate_count(layout->extents, first) / (GROUPS_A_UNIT * k->target->compute_units);
    if (!k->target->gpu_schedule && segments == 1 && layout->levels.count > 1)
        group_rows = MAX(group_rows, (int64_t)MIN(even_share, OVERLAPPED_ROWS));

    FbSegment own = {.rows = fb_product(host, layout->extents, first)};
    fb_kernel_shape(k, fb_with(host, fb_divide_up(host, own.rows, group_rows), FB_MUL, segments), team_size,
                    teams);
    FbValue *whole = fb_product(host, layout->extents + first, walked), *rows = fb_import(k, own.rows);
    own.segment = fb_with(b, k->group, FB_REM, segments);
    own.span.longest = fb_import(k, fb_segment_length(host, whole, segments, team_size * k->lanes));
    own.span.begin = fb_binary(b, own.segment, FB_MUL, own.span.longest);
    own.span.length =
        fb_binary(b, own.span.longest, FB_MIN, fb_binary(b, fb_import(k, whole), FB_SUB, own.span.begin));

    own.first_row = fb_with(b, fb_with(b, k->group, FB_DIV, segments), FB_MUL, group_rows);
    own.own_rows = fb_with(b, fb_binary(b, rows, FB_SUB, own.first_row), FB_MIN, group_rows);
    k->loops_over_rows = group_rows > teams;
    return own;
}

FbSegment fb_segment_at(FbKernelBuilder *k, FbSegment own, FbValue *offset) {
    FbBuilder *b = k->b;
    own.is_real = k->teams > 1 ? fb_binary(b, offset, FB_LT, own.own_rows) : fb_bool(b, true);
    own.row = fb_binary(b, own.first_row, FB_ADD, fb_where(b, own.is_real, offset, fb_int(b, 0)));
    own.span.length = fb_where(b, own.is_real, own.span.length, fb_int(b, 0));
    own.span.at = fb_row_position(k, own.row);
    return own;
}

FbSegment fb_segments_start(FbKernelBuilder *k, FbSegment own) {
    return fb_segment_at(k, own,
                         k->loops_over_rows ? fb_for(k->b, fb_int(k->b, 0), own.own_rows, 1) : k->team);
}

void fb_segments_end(FbKernelBuilder *k) {
    if (k->loops_over_rows)
        fb_end_for(k->b);
}
