/* A workload: runs a program on the caller's array, without fusion and with it. */
#include <fusebench.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char text[] = "param n = 1000\n"
                           "param centre = 0.0\n"
                           "input x: f32[n]\n"
                           "let offset = x - centre\n"
                           "output spread = sum(offset * offset)\n";

static FbError *error;

static void check(bool ok) {
    if (!ok) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

static void run(FbInstance *instance, const char *fusion) {
    FbExecutable *executable = fb_executable_new(instance, &(FbOptions){.fusion = fusion}, &error);
    const FbProfile *profile = executable ? fb_executable_profile(executable, &error) : NULL;
    FbArray spread;
    check(profile && fb_executable_read_output(executable, 0, &spread, &error));
    printf("%s: spread %g, launches %zu, %.3f ms in kernels\n", fusion, *(float *)spread.data,
           profile->launch_count, profile->kernels_ms);
    free(spread.data);
    fb_executable_free(executable);
}

int main(void) {
    float x[] = {1, 2, 3, 4, 5};
    FbDevice *device = fb_device_open(NULL, &error);
    FbWorkload *workload = device ? fb_workload_load_string("spread.fuse", text, strlen(text), &error) : NULL;
    check(workload && fb_workload_set_param(workload, "centre", "3", &error) &&
          fb_workload_bind_input(workload, "x", &(FbArray){FB_F32, 1, {5}, x}, &error));
    FbInstance *instance = fb_instance_new(workload, device, &error);
    check(instance);

    run(instance, "none");
    run(instance, "auto");

    fb_instance_free(instance);
    fb_workload_free(workload);
    fb_device_close(device);
}
