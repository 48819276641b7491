/* Gives each param its value: from a bound input or a setting, else from the preset, else its default. */
#include "fusion/lang/typer.h"

#include <inttypes.h>

static const FbArray *binding_of(const FbTyper *typer, const FbSyntax *input) {
    const FbArray *array = input ? &typer->workload->bindings[input->index] : NULL;
    return array && array->rank ? array : NULL;
}

void fb_typer_read_settings(FbTyper *typer) {
    const FbWorkload *workload = typer->workload;
    if (workload->preset)
        FB_EACH (FbSyntax, setting, workload->preset->children)
            typer->meanings[setting->name->id].preset_value = fb_syntax_child(setting, 0);
    FB_EACH (FbSyntax, input, workload->file.inputs) {
        const FbSyntax *extents = fb_syntax_child(input, 1);
        for (int axis = 0; axis < extents->children.count; axis++) {
            const FbSyntax *extent = fb_syntax_child(extents, axis);
            FbMeaning *meaning = extent->is_bare_param ? &typer->meanings[extent->name->id] : NULL;
            if (meaning && !binding_of(typer, meaning->deciding_input)) {
                meaning->deciding_input = input;
                meaning->deciding_axis = axis;
            }
        }
    }
}

/* A known scalar of any type, as a constant of its kind. */
static FbTerm as_constant(FbTerm term) {
    FbScalar from = fb_term_storage(term);
    bool keeps_type = from == FB_BOOL || (from == FB_U64 && term.number.u > INT64_MAX);
    FbScalar to = keeps_type ? from : fb_is_float(from) ? FB_F64 : FB_I64;
    FbTerm constant = fb_term_literal(term.place, (FbLiteral){to, fb_number_convert(from, to, term.number)});
    constant.error = term.error;
    return constant;
}

static void bind_param(FbTyper *typer, const FbSyntax *param, FbTerm value) {
    typer->group++;
    fb_scope_bind(typer, param, value, false);
}

static FbLiteral preset_value(FbTyper *typer, const FbSyntax *param, FbTerm standard) {
    const FbSyntax *syntax = typer->meanings[param->name->id].preset_value;
    bind_param(typer, param, standard); /* So that a preset can say `n = 2 * n`. */
    FbLiteral value = fb_term_known(typer, as_constant(fb_typer_evaluate(typer, syntax, "a param's value")));
    if (!fb_literal_adopt_kind(&value, standard.type->scalar))
        fb_typer_fail(typer, syntax->place, "`%s` must be %s, as its default is", param->name->text,
                      fb_param_kind_name(standard.type->scalar));
    return value;
}

static FbLiteral choose_value(FbTyper *typer, const FbSyntax *param, FbTerm standard) {
    const FbMeaning *meaning = &typer->meanings[param->name->id];
    const FbArray *array = binding_of(typer, meaning->deciding_input);
    FbParamSetting setting = typer->workload->settings[param->index];
    FbScalar kind = standard.type->scalar;
    if (setting.is_set && !fb_literal_adopt_kind(&setting.value, kind)) {
        fb_fail(typer->error, FB_ERROR_USAGE, "cannot set `%s`: it must be %s", param->name->text,
                fb_param_kind_name(kind));
        longjmp(typer->failure, 1);
    }
    if (array && fb_is_integer(kind)) {
        int64_t extent = array->shape[meaning->deciding_axis];
        if (setting.is_set && setting.value.number.i != extent && !typer->surveyed)
            fb_typer_fail(typer, meaning->deciding_input->place,
                          "`%s` is set to %" PRId64 ", but the data for input `%s` makes it %" PRId64
                          "; drop the setting",
                          param->name->text, setting.value.number.i, meaning->deciding_input->name->text,
                          extent);
        return (FbLiteral){FB_I64, {.i = extent}};
    }
    if (setting.is_set)
        return setting.value;
    return meaning->preset_value ? preset_value(typer, param, standard) : fb_term_known(typer, standard);
}

void fb_type_param(FbTyper *typer, const FbSyntax *param) {
    FbTerm standard = as_constant(fb_typer_evaluate(typer, fb_syntax_child(param, 0), "a param's value"));
    FbLiteral value = choose_value(typer, param, standard);
    typer->follows_data |= typer->meanings[param->name->id].deciding_input != NULL;
    bind_param(typer, param, fb_term_literal(param->place, value));
    FbParam record = {param->name->text, value.type, value.type == FB_F64 ? 0 : value.number.i,
                      fb_number_convert(value.type, FB_F64, value.number).f};
    FB_PUSH(typer->tree->arena, typer->tree->params, record);
}
