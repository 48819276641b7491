/* A program: builds a kernel from source, takes its binary, and runs a second program that is loaded from it.
 */
#include <fusebench.h>

#include <stdio.h>
#include <stdlib.h>

static FbError *error;

static void check(bool ok) {
    if (!ok) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

int main(void) {
    FbDevice *device = fb_device_open(NULL, &error);
    check(device);

    const char *source[] = {"FB_FUNCTION int square(int x) { return x * x; }\n",
                            "__kernel void squares(__global int *out, int start) {\n"
                            "    out[get_global_id(0)] = SCALE * square(start + get_global_id(0));\n"
                            "}\n"};
    FbProgram *compiled = fb_program_new();
    check(fb_program_load_source(compiled, 2, source, NULL, &error));
    check(fb_program_build(compiled, 1, &device, &(FbBuildOptions){.flags = "-DSCALE=10"}, &error));

    /* These bytes could go to a file, for another process to load. */
    FbBinary binary;
    check(fb_program_binary(compiled, device, &binary, &error));
    FbProgram *loaded = fb_program_new();
    check(fb_program_load_binaries(loaded, 1, &device, &binary, NULL, &error));
    check(fb_program_build(loaded, 1, &device, NULL, &error));

    int values[4];
    FbKernel *kernel = fb_kernel_new(loaded, device, "squares", &error);
    FbBuffer *buffer = kernel ? fb_buffer_new(device, sizeof values, &error) : NULL;
    check(buffer);
    FbArgument arguments[] = {{.buffer = buffer}, {.type = FB_I32, .number.i = 3}};
    check(fb_kernel_launch(kernel, arguments, 2, &(FbRange){.rank = 1, .global = {4}, .local = {4}}, &error));
    check(fb_buffer_read(buffer, 0, sizeof values, values, &error));
    printf("%s: %d %d %d %d\n", fb_kernel_name(kernel), values[0], values[1], values[2], values[3]);

    fb_buffer_free(buffer);
    fb_kernel_free(kernel);
    fb_program_free(loaded);
    fb_program_free(compiled);
    fb_device_close(device);
}
