/* Which branches and loops of a block can go differently for neighbouring elements. */
#include "fusion/ir/borders.h"
#include "fusion/ir/passes.h"

enum { COSTLY_ARM = 40 };

typedef struct {
    const FbNode *operation;
    GHashTable *varying;
    FbDivergence found;
} Survey;

static bool any_varies(const Survey *survey, FbValue *const *values, int count) {
    for (int i = 0; i < count; i++)
        if (g_hash_table_contains(survey->varying, values[i]))
            return true;
    return false;
}

static void mark(const Survey *survey, FbValue *const *values, int count) {
    for (int i = 0; i < count; i++)
        g_hash_table_add(survey->varying, values[i]);
}

static void survey_region(Survey *survey, const FbRegion *region, double runs);

/* Carried values are taken to vary, since nearly all do. */
static void survey_loop(Survey *survey, const FbNode *loop, double runs) {
    const FbRegion *body = loop->regions[0];
    mark(survey, body->params.at + 1, loop->results.count);
    mark(survey, body->params.at, any_varies(survey, loop->operands.at, 1));
    survey_region(survey, body, runs * fb_loop_trips(loop));
    bool diverges = any_varies(survey, loop->operands.at, 2) || any_varies(survey, body->yields.at, 1);
    survey->found.loop_registers = MAX(survey->found.loop_registers, MAX(1, loop->results.count + diverges));
}

static void survey_region(Survey *survey, const FbRegion *region, double runs) {
    FB_EACH (FbNode, node, region->nodes) {
        bool varies = node->kind == FB_NODE_READ || node->kind == FB_NODE_LOOP ||
                      any_varies(survey, node->operands.at, node->operands.count);
        if (node->kind == FB_NODE_LOOP)
            survey_loop(survey, node, runs);
        int border_arm = fb_border_arm(survey->operation, node);
        for (int arm = 0; node->kind == FB_NODE_IF && arm < 2; arm++) {
            bool diverges = border_arm < 0 && any_varies(survey, node->operands.at, 1);
            double cost = fb_region_work(node->regions[arm]).cost, taken = border_arm >= 0 ? arm != border_arm
                                                                           : diverges      ? 1
                                                                                           : 0.5;
            survey->found.has_costly_branch |= diverges && cost > COSTLY_ARM;
            survey->found.skipped_cost += runs * cost * (1 - taken);
            survey_region(survey, node->regions[arm], runs * taken);
            varies |= any_varies(survey, node->regions[arm]->yields.at, node->results.count);
        }
        mark(survey, node->results.at, varies ? node->results.count : 0);
    }
}

FbDivergence fb_find_divergence(const FbRegion *block) {
    g_autoptr(GHashTable) varying = g_hash_table_new(NULL, NULL);
    Survey survey = {block->owner, .varying = varying};
    mark(&survey, block->params.at, block->params.count);
    survey_region(&survey, block, 1);
    return survey.found;
}
