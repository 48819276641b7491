/* The disk cache of built programs. It is disposable: whatever goes wrong with it is a miss. */
#ifndef FB_CACHE_H
#define FB_CACHE_H

#include <glib.h>
#include <stdint.h>

/* $FUSEBENCH_CACHE_DIR, or else "fusebench" in the user's cache folder. */
char *fb_cache_folder(void);

/* Names an entry after a NULL-terminated list of all that its content depends on. */
char *fb_cache_key(const char *const *parts);

/* NULL unless the entry is there and whole. */
GBytes *fb_cache_load(const char *folder, const char *key);
void fb_cache_store(const char *folder, const char *key, GBytes *content);

/* Deletes entries, least recently used first, until the rest fit. Other files stay. */
void fb_cache_trim(const char *folder, uint64_t limit_bytes);

#endif
