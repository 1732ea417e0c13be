package dev.schemas.processor.internal.model;

import java.util.Locale;

/** Every diagnostic of the processor. A code keeps its meaning for good; docs/diagnostics.md explains each. */
public enum Mistake {
    WRONG_KIND(101, "@Schema belongs on a record, a concrete class or a sealed interface, and %s is none of them"),
    NOT_ACCESSIBLE(102, "%s cannot be reached from the generated class; %s"),
    GENERIC(103, "%s has type parameters, but a schema needs one type for each column"),
    RECURSIVE(104, "%s contains itself (%s), which no table can hold; refer to it by its key"),
    NO_COMPONENTS(105, "%s has no components"),
    NAME_CLASH(106, "the generated name %s is also %s; rename one of them"),
    NO_CONSTRUCTOR(107, "%s needs one constructor that is not private and has more parameters than any other"),
    NO_ACCESSOR(108, "%s has no accessor for the constructor's parameter \"%s\"; add one called %s that returns %s"),
    STATE_OUTSIDE_CONSTRUCTOR(109, "%s would be lost, since the constructor does not take it; add it there"),
    UNRESOLVED(110, "%s refers to a type or constant that does not compile"),
    TOO_LARGE(111, "%s has more than %s"),
    WITHOUT_SCHEMA(112, "@%s has no effect, since %s"),

    UNSUPPORTED_TYPE(201, "%s cannot be stored; %s"),
    NESTED_WITHOUT_SCHEMA(202, "%s needs @Schema to be part of another schema"),
    NESTED_NOT_PROCESSED(203, "%s was compiled without this processor, or by another release of it; compile it again"),
    DECIMAL_MISSING(204, "a BigDecimal needs its digits, such as @Decimal(precision = 12, scale = 2)"),
    MISPLACED(205, "@%s does not apply to %s"),
    BAD_ARGUMENT(206, "@%s: %s"),
    COLUMN_CLASH(207, "%s and %s both use the column %s; change one with @Column or @RenamedFrom"),
    OPTIONAL_KEY(208, "a @Key cannot be Optional or @Nullable"),
    BAD_DEFAULT(209, "the default %s"),
    BAD_DEFAULT_METHOD(
            210, "the default needs a method \"static %s %s()\" in %s, not private and without checked exceptions%s"),
    BAD_CONVERTER(211, "the converter %s %s"),
    CODE_CLASH(212, "%s and %s of %s are both stored as %s; change a @Code"),

    UNKNOWN_TARGET(301, "no target %s%s There are: %s"),
    TARGET_CANNOT_HOLD(302, "%s cannot hold %s: %s; %s"),
    DIALECT_FAILED(303, "the dialect %s failed: %s"),

    BREAKING_CHANGE(
            401, "%s breaks data stored under %s: %s. To accept this, compile once with -Aschemas.lock.update=true"),
    BAD_LOCK(402, "the schema lock %s cannot be used: %s"),
    MIGRATION_INCOMPLETE(403, "%s needs more than its statements: %s"),

    PIPELINE_SIGNATURE(501, "a @Pipeline method %s"),
    PIPELINE_PARAMETER(502, "%s"),
    PIPELINE_STEP(503, "%s"),
    PIPELINE_THREW(504, "the pipeline threw %s when it was called with empty flows and sample arguments"),
    PIPELINE_TIMEOUT(
            505,
            "the pipeline did not return within %s s; it should only describe the flow. The limit is -Aschemas.pipeline.timeout"),
    PIPELINE_UNCHECKED(506, "this pipeline was not checked, since %s; call Pipelines.check(%s.class) in a unit test"),

    BAD_OPTION(901, "-A%s must be %s"),
    INTERNAL(902, "the processor failed on %s: %s");

    private final int number;
    private final String template;

    Mistake(int number, String template) {
        this.number = number;
        this.template = template;
    }

    public String code() {
        return "SCH" + number;
    }

    /** Tells whether the build goes on. */
    public boolean isWarning() {
        return this == MIGRATION_INCOMPLETE || this == PIPELINE_UNCHECKED;
    }

    public String message(Object... arguments) {
        return "[" + code() + "] " + String.format(Locale.ROOT, template, arguments);
    }
}
