#include "harness/common/table.h"

#include "harness/common/text.h"

#include <stdio.h>

struct Table {
    GStrv headings;
    size_t columns;
    GPtrArray *cells; /* Row by row, the headings first. */
};

Table *table_new(const char *headings) {
    Table *table = g_new0(Table, 1);
    table->headings = g_strsplit(headings, "|", -1);
    table->columns = g_strv_length(table->headings);
    table->cells = g_ptr_array_new_with_free_func(g_free);
    for (char **heading = table->headings; *heading; heading++)
        table_add(table, "%s", *heading + (**heading == '>'));
    return table;
}

void table_free(Table *table) {
    g_strfreev(table->headings);
    g_ptr_array_unref(table->cells);
    g_free(table);
}

void table_take(Table *table, char *cell) {
    g_ptr_array_add(table->cells, text_plain(cell));
    g_free(cell);
}

void table_add(Table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    table_take(table, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void table_end_row(Table *table) {
    while (table->cells->len % table->columns)
        table_take(table, g_strdup(""));
}

size_t table_rows(const Table *table) {
    return table->cells->len / table->columns;
}

size_t table_columns(const Table *table) {
    return table->columns;
}

const char *table_cell(const Table *table, size_t row, size_t column) {
    return table->cells->pdata[row * table->columns + column];
}

bool table_column_is_numeric(const Table *table, size_t column) {
    return table->headings[column][0] == '>';
}

bool table_column_is_empty(const Table *table, size_t column) {
    for (size_t row = 1; row < table_rows(table); row++)
        if (*table_cell(table, row, column))
            return false;
    return true;
}

static int cell_width(const Table *table, size_t index) {
    return (int)g_utf8_strlen(table->cells->pdata[index], -1);
}

/* 0 if the column has nothing under its heading. */
static int column_width(const Table *table, size_t column) {
    int width = 0;
    for (size_t i = column + table->columns; i < table->cells->len; i += table->columns)
        width = MAX(width, cell_width(table, i));
    return width ? MAX(width, cell_width(table, column)) : 0;
}

void table_print(const Table *table, const char *indent) {
    g_autofree int *widths = g_new(int, table->columns);
    for (size_t column = 0; column < table->columns; column++)
        widths[column] = column_width(table, column);

    for (size_t first = 0; first + table->columns <= table->cells->len; first += table->columns) {
        g_autoptr(GString) line = g_string_new(indent);
        for (size_t column = 0; column < table->columns; column++) {
            if (!widths[column])
                continue;
            int padding = widths[column] - cell_width(table, first + column);
            int before = table_column_is_numeric(table, column) ? padding : 0;
            const char *cell = table->cells->pdata[first + column];
            g_string_append_printf(line, "%*s%s%*s  ", before, "", cell, padding - before, "");
        }
        puts(g_strchomp(line->str));
    }
}
