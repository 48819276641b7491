/* Numbers and users' text, made fit to show. Every result is the caller's to free. */
#ifndef HARNESS_TEXT_H
#define HARNESS_TEXT_H

#include <glib.h>

/* Valid UTF-8 on one line: control characters become spaces. */
char *text_plain(const char *text);
/* text_plain, with an ellipsis in the middle if it is longer than `width` characters. */
char *text_shortened(const char *text, int width);
/* Three significant digits or all the whole ones, and never an exponent. */
char *text_number(double value);
char *text_bytes(double amount);
/* A line that a shell turns back into these arguments. */
char *text_command(char *const *arguments);

#endif
