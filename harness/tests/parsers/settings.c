/* Any assignment.ini gives either a mistake with its line, or a model that the grader can trust. */
#include "tests/parsers/settings.h"

#include "author/author.h"
#include "base/base.h"

#include <string.h>

static Description *sample_description(void) {
    /* build.mk puts the compiled sample beside the test programs. */
    const char *library = format("%s/signatures.so", program_folder());
    DebugInfo stubs = debug_read(library, (SourceFiles){0});
    Text source = read_or_fault("harness/tests/data/signatures/lab.c");
    Outline outline = outline_of(source.bytes, source.size);
    Prototypes header = {0};
    for (size_t i = 0; i < outline.token_count; i++) {
        if (outline_token_is(&outline, i + 1, "(") &&
            debug_global_function(&stubs, outline_token_text(&outline, i)) != NULL) {
            LIST_ADD(header, prototype_at(&outline, i, "lab.h"));
        }
    }
    LIST_ADD(header,
             (Prototype){"draws", "calls.c", .line = 1}); /* a part, since it follows main */
    return description_of("lab", stubs, header);
}

AssignmentSpec *describe_sample_lab(const char *bytes, size_t size) {
    Settings settings = settings_parse("assignment.ini", bytes, size);
    AssignmentSpec *spec = describe_assignment(sample_description(), &settings);
    spec->problem = settings.error;
    return spec;
}

static void check_value(const CallSpec *call, const ValueSpec *value) {
    REQUIRE(value->type->size > 0);
    REQUIRE(value->length <= MOST_VALUE_BYTES / value->type->size);
    REQUIRE(value->shape != SHAPE_STRING || value->type->size == 1);
    if (value->length_in != NULL) {
        REQUIRE(value->length_in->passing == BY_VALUE && is_integer_type(value->length_in->type));
    }
    if (value->passing == POINTER_OUT && value->shape != SHAPE_ONE) {
        REQUIRE(value->length > 0 || value->length_in != NULL);
    }
    if (value->is_up_to_return || value->condition != WHEN_ALWAYS) {
        REQUIRE(is_written(value));
        REQUIRE(call->result.passing == BY_VALUE && is_integer_type(call->result.type));
    }
}

static bool forgives_a_last_newline(const CallSpec *call) {
    static const char TEXT[] = "Sum: -1.5e3\n\n a \n";
    Value text = {TEXT, strlen(TEXT)};
    OutputDifference found = output_difference(call, text, (Value){TEXT, text.size - 1});
    return !found.differs || call->output.mode == OUTPUT_EXACT;
}

void parse_settings(const uint8_t *bytes, size_t size) {
    const AssignmentSpec *spec = describe_sample_lab((const char *)bytes, size);
    if (spec->problem != NULL) {
        REQUIRE(starts_with(spec->problem, "assignment.ini:"));
        REQUIRE(strtol(spec->problem + strlen("assignment.ini:"), NULL, 10) > 0);
        REQUIRE(strpbrk(spec->problem, "\n\033") == NULL);
        return;
    }
    REQUIRE(spec->board_rows <= MOST_BOARD_SIDE && spec->board_columns <= MOST_BOARD_SIDE);
    for (const CallSpec *call = spec->calls; call < spec->calls + spec->call_count; call++) {
        if (call->problem != NULL) {
            continue;
        }
        for (size_t i = 0; i < call->parameter_count; i++) {
            check_value(call, &call->parameters[i]);
        }
        if (call->result.type != NULL) {
            check_value(call, &call->result);
        }
        REQUIRE(!call->is_run || forgives_a_last_newline(call));
    }
    REQUIRE(strstr(emit_assignment(spec, false), "tttgrade_lab") != NULL);
}
