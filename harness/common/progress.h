/* The progress line on standard error. */
#ifndef HARNESS_PROGRESS_H
#define HARNESS_PROGRESS_H

/* Starts a stretch of work. Where standard error is no terminal, only these are printed, one a line. */
void progress_begin(const char *title);
/* Shown after the title, in place of the step before. */
void progress_step(const char *step);
/* Clears the line, so that other output can follow. */
void progress_end(void);

#endif
