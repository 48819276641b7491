/* Stages: one scales an array in place, and the next counts its large elements. The array stays on the
 * device. */
#include <fusebench.h>

#include <stdio.h>
#include <stdlib.h>

enum { N = 1000 };

static FbError *error;

static void check(bool ok) {
    if (!ok) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

int main(void) {
    FbDevice *device = fb_device_open(NULL, &error);
    float *x = device ? fb_host_alloc(device, N * sizeof *x, &error) : NULL;
    check(x);
    for (int i = 0; i < N; i++)
        x[i] = (float)i;
    float factor = 0.5f;
    int large = 0;
    FbStageConfig config = {.rank = 1, .range = {N}, .local = {64}};

    FbStage *scale = fb_stage_new(device, "scale", "x[d0] *= factor;", &error);
    check(scale && fb_stage_input(scale, "x", FB_F32, x, N, &error) &&
          fb_stage_output(scale, "x", FB_F32, x, N, &error) &&
          fb_stage_input_scalar(scale, "factor", FB_F32, &factor, &error) &&
          fb_stage_configure(scale, &config, &error));

    FbStage *count = fb_stage_new(device, "count", "if (x[d0] >= 400) atomic_inc(&large);", &error);
    check(count && fb_stage_input(count, "x", FB_F32, x, N, &error) &&
          fb_stage_output_scalar(count, "large", FB_I32, &large, &error) &&
          fb_stage_configure(count, &config, &error));

    double ms;
    check(fb_stage_run(scale, &error) && fb_stage_run_and_sync(count, &error) &&
          fb_stage_kernel_ms(count, 0, &ms, &error));
    printf("%d of %d are large, counted in %.3f ms\n", large, N, ms);

    fb_stage_free(count);
    fb_stage_free(scale);
    fb_host_free(device, x);
    fb_device_close(device);
}
