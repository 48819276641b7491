#include "harness/data/image.h"

#include "harness/data/array_text.h"

#include <png.h>
#include <string.h>

enum { GREY = 1, GREY_ALPHA, RGB, RGBA };
enum { SIGNATURE_SIZE = 8, DEFLATE_BEST_RATIO = 1032 };

/* libpng leaves by longjmp, so all that must be freed afterwards lives here, in the caller's frame. */
typedef struct {
    const char *path, *verb;
    FbError **error;
    const uint8_t *unread;
    size_t unread_size;
    FbArray pixels;
} Codec;

static void on_error(png_structp png, const char *message) {
    Codec *codec = png_get_error_ptr(png);
    fb_fail(codec->error, FB_ERROR_FILE, "cannot %s %s as a PNG image: %s", codec->verb, codec->path,
            message);
    png_longjmp(png, 1);
}

/* Warnings concern colour profiles and other chunks that are ignored here. */
static void on_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *message) {
}

static void read_bytes(png_structp png, png_bytep destination, size_t size) {
    Codec *codec = png_get_io_ptr(png);
    if (size > codec->unread_size)
        png_error(png, "the file is cut short");
    memcpy(destination, codec->unread, size);
    codec->unread += size;
    codec->unread_size -= size;
}

static void read_pixels(png_structp png, png_infop info, Codec *codec) {
    png_set_read_fn(png, codec, read_bytes);
    png_set_user_limits(png, INT32_MAX, INT32_MAX);
    png_read_info(png, info);
    size_t height = png_get_image_height(png, info), width = png_get_image_width(png, info);
    if ((double)height * (double)width * png_get_channels(png, info) > INT32_MAX)
        png_error(png, "it is larger than the limit of 2^31 - 1 samples");
    if (height * png_get_rowbytes(png, info) / DEFLATE_BEST_RATIO > codec->unread_size)
        png_error(png, "the file is cut short, or its header claims too many pixels");

    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        png_set_palette_to_rgb(png);
    png_set_packing(png);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    size_t row_size = png_get_rowbytes(png, info);
    codec->pixels = (FbArray){.type = png_get_bit_depth(png, info) == 16 ? FB_U16 : FB_U8,
                              .rank = 3,
                              .shape = {(int64_t)height, (int64_t)width, png_get_channels(png, info)},
                              .data = g_try_malloc0_n(height, row_size)};
    if (!codec->pixels.data)
        png_error(png, "there is no memory for its pixels");
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, (uint8_t *)codec->pixels.data + y * row_size, NULL);
    png_read_end(png, NULL);
}

static bool try_read(png_structp png, png_infop info, Codec *codec) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    read_pixels(png, info, codec);
    return true;
}

static bool has_colour(const FbArray *image) {
    size_t size = fb_scalar_size(image->type), channels = image->shape[2];
    const uint8_t *pixel = image->data;
    for (int64_t i = 0; channels >= RGB && i < image->shape[0] * image->shape[1];
         i++, pixel += channels * size)
        if (memcmp(pixel, pixel + size, 2 * size) != 0)
            return true;
    return false;
}

static bool is_alpha(int channel, int channels) {
    return channels % 2 == 0 && channel == channels - 1;
}

static bool convert_channels(const char *path, FbArray *image, int wanted, FbError **error) {
    static const uint8_t opaque[] = {0xFF, 0xFF};
    int stored = (int)image->shape[2];
    if (wanted == stored)
        return true;
    if (wanted < RGB && has_colour(image))
        return fb_fail(error, FB_ERROR_FILE, "%s is in colour, but the input is grey; convert the image",
                       path);
    size_t size = fb_scalar_size(image->type), pixels = image->shape[0] * image->shape[1];
    uint8_t *converted = g_try_malloc_n(pixels, wanted * size);
    if (!converted)
        return fb_fail(error, FB_ERROR_MEMORY, "no memory for the pixels of %s", path);

    for (size_t i = 0; i < pixels; i++) {
        const uint8_t *pixel = (const uint8_t *)image->data + i * stored * size;
        const uint8_t *alpha = is_alpha(stored - 1, stored) ? pixel + (stored - 1) * size : opaque;
        for (int channel = 0; channel < wanted; channel++) {
            const uint8_t *colour = stored >= RGB ? pixel + channel * size : pixel;
            memcpy(converted + (i * wanted + channel) * size, is_alpha(channel, wanted) ? alpha : colour,
                   size);
        }
    }
    g_free(image->data);
    image->data = converted;
    image->shape[2] = wanted;
    return true;
}

static bool fit_to_form(const char *path, FbArray *image, const FbArray *form, FbError **error) {
    int64_t wanted = form->rank == 2 ? GREY : form->shape[2] < 0 ? image->shape[2] : form->shape[2];
    if ((form->rank != 2 && form->rank != 3) || wanted < GREY || wanted > RGBA) {
        g_autofree char *declared = array_type_text(form);
        return fb_fail(error, FB_ERROR_FILE,
                       "the image %s fits an input of [h, w] or [h, w, 1 to 4], and this one is %s", path,
                       declared);
    }
    if (!convert_channels(path, image, (int)wanted, error))
        return false;
    image->rank = form->rank;
    return true;
}

bool image_decode(const char *path, GBytes *file, const FbArray *form, FbArray *array, FbError **error) {
    Codec codec = {.path = path, .verb = "read", .error = error};
    codec.unread = g_bytes_get_data(file, &codec.unread_size);
    if (codec.unread_size < SIGNATURE_SIZE || png_sig_cmp(codec.unread, 0, SIGNATURE_SIZE) != 0)
        return fb_fail(error, FB_ERROR_FILE, "%s is not a PNG image, despite its name; convert it to one",
                       path);

    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &codec, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool ok = try_read(png, info, &codec) && fit_to_form(path, &codec.pixels, form, error);
    png_destroy_read_struct(&png, &info, NULL);
    if (ok)
        *array = codec.pixels;
    else
        g_free(codec.pixels.data);
    return ok;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    g_string_append_len(png_get_io_ptr(png), (const char *)bytes, (gssize)size);
}

static void flush_nothing(G_GNUC_UNUSED png_structp png) {
}

static void write_pixels(png_structp png, png_infop info, const FbArray *image) {
    static const int colour_types[] = {[GREY] = PNG_COLOR_TYPE_GRAY,
                                       [GREY_ALPHA] = PNG_COLOR_TYPE_GRAY_ALPHA,
                                       [RGB] = PNG_COLOR_TYPE_RGB,
                                       [RGBA] = PNG_COLOR_TYPE_RGB_ALPHA};
    int64_t height = image->shape[0], width = image->shape[1], channels = image->shape[2];
    size_t size = fb_scalar_size(image->type);
    png_set_user_limits(png, INT32_MAX, INT32_MAX);
    png_set_IHDR(png, info, width, height, image->type == FB_BOOL ? 1 : 8 * (int)size, colour_types[channels],
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    png_set_packing(png);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    for (int64_t y = 0; y < height; y++)
        png_write_row(png, (const uint8_t *)image->data + y * width * channels * size);
    png_write_end(png, NULL);
}

static bool try_write(png_structp png, png_infop info, const FbArray *image) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_pixels(png, info, image);
    return true;
}

static bool is_image(const FbArray *array) {
    int64_t channels = array->rank == 2 ? GREY : array->rank == 3 ? array->shape[2] : 0;
    bool has_depth =
        array->type == FB_U8 || array->type == FB_U16 || (array->type == FB_BOOL && channels == GREY);
    return has_depth && channels >= GREY && channels <= RGBA && fb_array_count(array) > 0;
}

GBytes *image_encode(const char *path, const FbArray *array, FbError **error) {
    if (!is_image(array)) {
        g_autofree char *type = array_type_text(array);
        fb_fail(
            error, FB_ERROR_FILE,
            "cannot write %s to %s: an image is u8 or u16 [h, w] or [h, w, 1 to 4], or bool[h, w], and is "
            "not empty; convert the output in the workload, or write an .npy file",
            type, path);
        return NULL;
    }
    Codec codec = {.path = path, .verb = "write", .error = error, .pixels = *array};
    if (array->rank == 2)
        codec.pixels.shape[2] = GREY;

    g_autoptr(GString) file = g_string_new(NULL);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &codec, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, write_bytes, flush_nothing);
    bool ok = try_write(png, info, &codec.pixels);
    png_destroy_write_struct(&png, &info);
    return ok ? g_string_free_to_bytes(g_steal_pointer(&file)) : NULL;
}
