package dev.schemas.code;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.Names;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells what a field's declaration says beyond its Java type and name. */
final class Annotations {
    /** A string constant may take 65,535 bytes, and a char up to three. */
    private static final int LONGEST_COLUMN = 20_000;

    private final Field field;
    private final Imports imports;
    private final List<String> found = new ArrayList<>();

    private Annotations(Field field, Imports imports) {
        this.field = field;
        this.imports = imports;
    }

    static List<String> of(Field field, String component, Imports imports) {
        Annotations annotations = new Annotations(field, imports);
        annotations.column(component);
        annotations.digits();
        field.traits().forEach(annotations::trait);
        return annotations.found;
    }

    static ValidationException refusal(Field field, String problem) {
        return new ValidationException("column " + Messages.quote(field.column()) + ": " + problem
                + ", which a record cannot declare; use a schema document instead");
    }

    private void column(String component) {
        if (field.column().length() > LONGEST_COLUMN) {
            throw refusal(field, "the name has more than " + LONGEST_COLUMN + " characters");
        }
        if (!Names.snakeCase(component).equals(field.column())) {
            // A column needs a name, and one of underscores alone matches a blank.
            add("Column", SourceText.literal(field.column().isBlank() ? "_" : field.column()));
        }
    }

    private void digits() {
        Set<String> decimals = new HashSet<>();
        Set<Integer> times = new HashSet<>();
        for (Type leaf : leaves(field.type()).toList()) {
            if (leaf instanceof DecimalType decimal) {
                decimals.add("precision = " + decimal.precision() + ", scale = " + decimal.scale());
            } else if (leaf instanceof TimeType time) {
                times.add(time.digits());
            }
        }
        if (decimals.size() > 1 || times.size() > 1) {
            throw refusal(field, "its keys and values have different numbers of digits");
        }
        String rounding = field.trait(Trait.Rounding.class)
                .map(trait -> ", rounding = " + imports.name("java.math.RoundingMode") + "." + trait.mode())
                .orElse("");
        decimals.forEach(digits -> add("Decimal", digits + rounding));
        for (int digits : times) {
            if (field.has(Trait.Truncate.class)) {
                add("Precision", "value = " + digits + ", truncate = true");
            } else if (digits != TimeType.INSTANT.digits()) {
                add("Precision", String.valueOf(digits));
            }
        }
    }

    private static Stream<Type> leaves(Type type) {
        if (type instanceof MapType map) {
            return Stream.concat(leaves(map.key()), leaves(map.value()));
        }
        return type instanceof ListType list ? leaves(list.element()) : Stream.of(type);
    }

    private void trait(Trait trait) {
        if (trait instanceof Trait.Key
                || trait instanceof Trait.Partition
                || trait instanceof Trait.Sensitive
                || trait instanceof Trait.NotEmpty
                || trait instanceof Trait.Unique) {
            add(trait.getClass().getSimpleName(), "");
        } else if (trait instanceof Trait.Default value) {
            add("Default", SourceText.literal(value.literal()));
        } else if (trait instanceof Trait.ComputedDefault computed) {
            throw refusal(field, "its default comes from " + computed.method() + ", a method elsewhere");
        } else if (trait instanceof Trait.Format format) {
            add("Format", SourceText.literal(format.pattern()));
        } else if (trait instanceof Trait.RenamedFrom earlier) {
            add(
                    "RenamedFrom",
                    earlier.columns().stream().map(SourceText::literal).collect(Collectors.joining(", ", "{", "}")));
        } else if (trait instanceof Trait.Min min) {
            add("Min", bound(min.value()));
        } else if (trait instanceof Trait.Max max) {
            add("Max", bound(max.value()));
        } else if (trait instanceof Trait.Length length) {
            add(
                    "Length",
                    "min = " + length.min() + (length.max() == Integer.MAX_VALUE ? "" : ", max = " + length.max()));
        } else if (trait instanceof Trait.Matches matches) {
            add("Pattern", SourceText.literal(matches.regex()));
        }
    }

    private static String bound(BigDecimal value) {
        String text = value.toPlainString();
        return text.length() < 10 ? text : "exact = " + SourceText.literal(text);
    }

    private void add(String name, String arguments) {
        found.add(imports.annotation(name, arguments));
    }
}
