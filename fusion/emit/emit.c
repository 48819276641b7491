/* A kernel's signature and its scratch memory, around its body. */
#include "fusion/emit/masked_hints.h"

#include <inttypes.h>

/* A kernel's parameters as a signature declares them, as a call passes them on, and as a launch list holds
 * them. */
typedef struct {
    GString *declared, *passed, *listed;
    int count;
} Parameters;

static void add_parameter(Parameters *parameters, const char *type, const char *name) {
    g_string_append_printf(parameters->declared, "%s%s%s", parameters->count ? ", " : "", type, name);
    g_string_append_printf(parameters->passed, ", %s", name);
    g_string_append_printf(parameters->listed, ", *(%s__global *)(arguments + %d)", type,
                           parameters->count++);
}

static void declare_argument(FbEmitter *e, const FbNode *node, Parameters *parameters) {
    const FbValue *value = node->results.at[0];
    const char *type = fb_scalar_kernel_name(value->type), *name = fb_name(e, value, FB_BASE);
    g_ptr_array_add(e->result->arguments, node->host_value);
    if (value->is_array) {
        bool is_written = g_hash_table_contains(e->options->written, node->host_value),
             overlaps = g_hash_table_contains(e->options->overlapping, node->host_value);
        add_parameter(
            parameters,
            FB_TEXT(e, "__global %s%s *%s", is_written ? "" : "const ", type, overlaps ? "" : "restrict "),
            name);
    } else {
        add_parameter(parameters, FB_TEXT(e, "%s ", type), FB_TEXT(e, "given_%s", name));
        fb_define(e, value, FB_BASE, FB_TEXT(e, "given_%s", name));
    }
}

enum { SCRATCH_ALIGNMENT = 16 };

static int64_t scratch_bytes(const FbNode *node) {
    int64_t bytes =
        node->kind == FB_NODE_SCRATCH ? node->count * (int64_t)fb_scalar_size(node->results.at[0]->type) : 0;
    return (bytes + SCRATCH_ALIGNMENT - 1) / SCRATCH_ALIGNMENT * SCRATCH_ALIGNMENT;
}

static void declare_scratch(FbEmitter *e, const FbNode *node) {
    const FbValue *value = node->results.at[0];
    const char *type = fb_scalar_kernel_name(value->type), *name = fb_name(e, value, FB_BASE);
    bool is_shared = e->options->target->is_gpu;
    if (e->result->reserves_scratch)
        fb_line(e, "%s *%s = (%s *)(fb_local_memory + %" PRId64 ");", type, name, type,
                e->result->scratch_bytes);
    else
        fb_line(e, "%s%s %s[%" PRId64 "] __attribute__((aligned(%d)));", is_shared ? "__local " : "", type,
                name, node->count, is_shared ? SCRATCH_ALIGNMENT : FB_CACHE_LINE_BYTES);
    e->result->scratch_bytes += scratch_bytes(node);
}

static void declare_all(FbEmitter *e, Parameters *parameters) {
    const FbTarget *target = e->options->target;
    const FbRegion *body = e->options->kernel->body;
    int64_t bytes = 0;
    FB_EACH (FbNode, node, body->nodes)
        bytes += scratch_bytes(node);
    e->result->reserves_scratch =
        bytes > target->declared_scratch_bytes && target->scratch_bytes > target->declared_scratch_bytes;
    FB_EACH (FbNode, node, body->nodes) {
        if (node->kind == FB_NODE_ARGUMENT)
            declare_argument(e, node, parameters);
        else if (node->kind == FB_NODE_SCRATCH)
            declare_scratch(e, node);
    }
}

/* What the body has turned out to need. */
static void declare_extras(FbEmitter *e, Parameters *parameters) {
    if (e->result->uses_mailbox)
        add_parameter(parameters, "__global ulong *", "mailbox");
    if (e->result->watches_faults) {
        add_parameter(parameters, "__global volatile int *", "fault");
        add_parameter(parameters, "int ", "first_site");
        g_string_prepend(e->body, "    int failed = *fault;\n");
    }
    if (e->exchange_bytes)
        g_string_prepend(e->body, FB_TEXT(e, "    __local ulong exchange[%d];\n",
                                          e->exchange_bytes / (int)sizeof(uint64_t)));
    e->result->scratch_bytes += e->exchange_bytes;
}

static char *gpu_kernel_text(const FbEmitter *e, const Parameters *parameters) {
    return g_strdup_printf("%sFB_KERNEL(%d) %s%svoid " FB_NAME_PLACEHOLDER "(%s) {\n%s}\n", e->tables->str,
                           e->options->threads, e->needs_whole_warps ? "FB_WHOLE_WARPS " : "",
                           e->has_barriers ? "FB_WITH_BARRIERS " : "", parameters->declared->str,
                           e->body->str);
}

/* The body is a function, which either an entry of a launch list or a kernel calls. */
static char *cpu_kernel_text(const FbEmitter *e, const Parameters *parameters) {
    const char *declared = parameters->declared->str;
    return g_strdup_printf("%sFB_BODY void " FB_NAME_PLACEHOLDER "_body(int group%s%s) {\n%s}\n"
                           "#ifdef FB_LISTED\n"
                           "void " FB_NAME_PLACEHOLDER "(int group, __global const ulong *arguments) {\n"
                           "    " FB_NAME_PLACEHOLDER "_body(group%s);\n}\n"
                           "#else\n"
                           "FB_KERNEL(1) void " FB_NAME_PLACEHOLDER "(%s) {\n"
                           "    " FB_NAME_PLACEHOLDER "_body((int)get_group_id(0)%s);\n}\n"
                           "#endif\n",
                           e->tables->str, parameters->count ? ", " : "", declared, e->body->str,
                           parameters->listed->str, declared, parameters->passed->str);
}

FbEmitted fb_emit(const FbEmitOptions *options) {
    const FbFunction *kernel = options->kernel;
    FbEmitted result = {.arguments = g_ptr_array_new(),
                        .fault_sites = g_array_new(false, false, sizeof(FbFaultSite))};
    g_autoptr(FbArena) arena = fb_arena_new();
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) tables = g_string_new(NULL);
    g_autoptr(GString) declared = g_string_new(NULL);
    g_autoptr(GString) passed = g_string_new(NULL);
    g_autoptr(GString) listed = g_string_new(NULL);
    Parameters parameters = {declared, passed, listed, 0};
    g_autofree int *strides = fb_find_strides(kernel, options->lanes);
    g_autofree FbFloatRange *float_ranges = fb_find_float_ranges(kernel);
    int width = MIN(options->lanes, options->target->vector_width);
    FbEmitter e = {.options = options,
                   .arena = arena,
                   .result = &result,
                   .body = body,
                   .tables = tables,
                   .depth = 1,
                   .width = width,
                   .pieces = options->lanes / width,
                   .strides = strides,
                   .float_ranges = float_ranges,
                   .wide_counters = FB_NEW(arena, const char *, kernel->value_count),
                   .is_fetched = FB_NEW(arena, bool, kernel->value_count),
                   .names = FB_NEW(arena, int, kernel->value_count)};
    declare_all(&e, &parameters);
    e.has_barriers = fb_has_barriers(&e, kernel->body);
    fb_emit_region(&e, kernel->body);
    fb_insert_masked_hints(&e);
    declare_extras(&e, &parameters);
    result.text = (options->target->is_gpu ? gpu_kernel_text : cpu_kernel_text)(&e, &parameters);
    return result;
}

void fb_emitted_free(FbEmitted *emitted) {
    g_free(emitted->text);
    g_ptr_array_unref(emitted->arguments);
    g_array_unref(emitted->fault_sites);
}
