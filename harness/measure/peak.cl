/* As many f32 multiply-adds as a device can issue: FB_CHAINS independent chains that stay in registers.
 * FB_VECTOR is the device's float vector, or float on a GPU. */
FB_KERNEL(FB_GROUP)
void peak(__global FB_VECTOR *restrict values, float scale, float offset) {
    FB_VECTOR chains[FB_CHAINS];
    FB_VECTOR total = values[get_global_id(0)];
#pragma unroll
    for (int c = 0; c < FB_CHAINS; c++)
        chains[c] = total + (float)c;
#pragma unroll 4
    for (int round = 0; round < FB_ROUNDS; round++) {
#pragma unroll
        for (int c = 0; c < FB_CHAINS; c++)
            chains[c] = chains[c] * scale + offset;
    }
#pragma unroll
    for (int c = 0; c < FB_CHAINS; c++)
        total += chains[c];
    values[get_global_id(0)] = total;
}
