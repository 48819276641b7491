#include "harness/data/array_file.h"

#include "harness/common/files.h"
#include "harness/data/image.h"
#include "harness/data/npy.h"

#include <stdlib.h>

bool array_file_check_extension(const char *path, FbError **error) {
    return file_has_extension(path, ".npy") || file_has_extension(path, ".png") ||
           fb_fail(error, FB_ERROR_FILE, "%s: an array's file must end in .npy or .png", path);
}

static bool refuse_type(const char *path, FbScalar stored, FbScalar wanted, FbError **error) {
    g_autofree char *cure = file_has_extension(path, ".png")
                                ? g_strdup_printf("declare the input as %s and convert it in the workload",
                                                  fb_scalar_name(stored))
                                : g_strdup_printf("save it with astype('%s')", npy_type_name(wanted));
    return fb_fail(error, FB_ERROR_FILE, "%s holds %s, but the input is %s; %s", path, fb_scalar_name(stored),
                   fb_scalar_name(wanted), cure);
}

bool array_file_read(const char *path, const FbArray *form, FbArray *array, FbError **error) {
    g_autoptr(GBytes) file = array_file_check_extension(path, error) ? file_read(path, error) : NULL;
    if (!file)
        return false;
    bool decoded = file_has_extension(path, ".png") ? image_decode(path, file, form, array, error)
                                                    : npy_decode(path, file, array, error);
    if (decoded && array->type != form->type) {
        g_clear_pointer(&array->data, g_free);
        return refuse_type(path, array->type, form->type, error);
    }
    return decoded;
}

bool array_file_write(const char *path, const FbArray *array, FbError **error) {
    if (!array_file_check_extension(path, error))
        return false;
    g_autoptr(GBytes) file =
        file_has_extension(path, ".png") ? image_encode(path, array, error) : npy_encode(array);
    return file && file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}

static void clear_array(void *array) {
    free(((FbArray *)array)->data);
}

GArray *array_list_new(void) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(FbArray));
    g_array_set_clear_func(list, clear_array);
    return list;
}
