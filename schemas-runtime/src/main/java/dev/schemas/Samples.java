package dev.schemas;

import static java.util.Objects.requireNonNull;

import dev.schemas.annotation.Default;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.record.RecordSchema;
import dev.schemas.text.TextParser;
import dev.schemas.type.Field;
import dev.schemas.type.JavaTypes;
import dev.schemas.type.Names;
import dev.schemas.vector.Values;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Year;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the arguments with which a pipeline method is checked. */
final class Samples {
    /** Serves as a value and as a location alike. */
    private static final String TEXT = "sample.csv";

    private static final int DEEPEST = 20;

    private static final Map<String, String> LITERALS = Map.of(
            "boolean", "true",
            "String", TEXT,
            "UUID", "00000000-0000-0000-0000-000000000001",
            "LocalDate", "2000-01-01",
            "LocalTime", "12:00:00",
            "LocalDateTime", "2000-01-01T12:00:00",
            "Instant", "2000-01-01T12:00:00Z",
            "OffsetDateTime", "2000-01-01T12:00:00Z",
            "YearMonth", "2000-01",
            "Duration", "PT1H");

    private Samples() {}

    static Object of(Parameter parameter) {
        Default given = parameter.getAnnotation(Default.class);
        try {
            if (given != null && !given.method().isEmpty()) {
                throw new Misfit(null, "its @Default must be a value, not a method");
            }
            return of(parameter.getParameterizedType(), given == null ? null : given.value(), 0);
        } catch (Misfit misfit) {
            int position =
                    List.of(parameter.getDeclaringExecutable().getParameters()).indexOf(parameter) + 1;
            throw new ValidationException("parameter " + position + " cannot be given a value: " + misfit.describe());
        }
    }

    private static Object of(Type type, @Nullable String literal, int depth) {
        Class<?> raw = rawClass(type);
        if (depth > DEEPEST) {
            throw new Misfit(null, raw.getSimpleName() + " contains itself");
        }
        if (Flow.class.isAssignableFrom(raw)) {
            Flow<?> flow = empty(schemaOf(argument(type, 0)));
            return raw == Table.class ? flow.collect() : flow;
        }
        if (raw == RecordSchema.class) {
            return schemaOf(argument(type, 0));
        }
        if (raw == Optional.class) {
            return Optional.of(of(argument(type, 0), literal, depth + 1));
        }
        if (raw == Map.class) {
            return Map.of(of(argument(type, 0), null, depth + 1), of(argument(type, 1), literal, depth + 1));
        }
        if (raw == Set.class || raw == List.class || raw == Collection.class || raw == Iterable.class) {
            List<Object> elements =
                    "[]".equals(literal) ? List.of() : List.of(of(argument(type, 0), literal, depth + 1));
            return raw == Set.class ? Set.copyOf(elements) : elements;
        }
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), 1);
            Array.set(array, 0, of(raw.getComponentType(), literal, depth + 1));
            return array;
        }
        if (raw.isRecord()) {
            return record(raw, depth);
        }
        return raw.isInterface() && !raw.isSealed() && raw != Path.class ? inert(raw) : value(raw, literal);
    }

    private static Object value(Class<?> raw, @Nullable String literal) {
        try {
            if (raw.isEnum()) {
                return Arrays.stream(raw.getEnumConstants())
                        .filter(constant ->
                                literal == null || ((Enum<?>) constant).name().equals(literal))
                        .findFirst()
                        .orElseThrow(() -> new Misfit(literal, "is no constant of " + raw.getSimpleName()));
            }
            if (raw == Path.class) {
                return Path.of(Objects.requireNonNullElse(literal, TEXT));
            }
            if (raw == ZoneId.class) {
                return ZoneId.of(Objects.requireNonNullElse(literal, "UTC"));
            }
            if (raw == BigDecimal.class || raw == BigInteger.class || raw == Year.class) {
                String text = Objects.requireNonNullElse(literal, "1");
                return raw == BigDecimal.class
                        ? new BigDecimal(text)
                        : raw == Year.class ? Year.of(Integer.parseInt(text)) : new BigInteger(text);
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new Misfit(literal, "is not a " + raw.getSimpleName());
        }
        Field field;
        try {
            field = Field.required("sample", JavaTypes.of(raw));
        } catch (ValidationException e) {
            throw new Misfit(
                    null, "there is no sample of " + raw.getSimpleName() + "; pass in the plain values that it holds");
        }
        String text = literal == null ? LITERALS.getOrDefault(field.type().toString(), "1") : literal;
        return requireNonNull(Values.get(field.type(), TextParser.literal(field, text), 0));
    }

    private static Object record(Class<?> raw, int depth) {
        RecordComponent[] components = raw.getRecordComponents();
        Object[] values = new Object[components.length];
        for (int i = 0; i < values.length; i++) {
            Default given = components[i].getAnnotation(Default.class);
            String literal = given == null || !given.method().isEmpty() || components[i].getType() == Map.class
                    ? null
                    : given.value();
            values[i] = of(components[i].getGenericType(), literal, depth + 1);
        }
        try {
            Constructor<?> canonical = raw.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            canonical.trySetAccessible();
            return canonical.newInstance(values);
        } catch (ReflectiveOperationException e) {
            Throwable why = Objects.requireNonNullElse(e.getCause(), e);
            throw new Misfit(null, raw.getSimpleName() + " cannot be made from samples (" + why + ")");
        }
    }

    /** Stands for a function, source or connection pool, which a pipeline passes on to a step and need not call. */
    private static Object inert(Class<?> contract) {
        return Proxy.newProxyInstance(
                contract.getClassLoader(), new Class<?>[] {contract}, (self, method, arguments) -> {
                    if (method.getDeclaringClass() == Object.class
                            && method.getReturnType().isPrimitive()) {
                        return arguments == null
                                ? (Object) System.identityHashCode(self)
                                : (Object) (self == arguments[0]);
                    }
                    if (method.getReturnType() == String.class) {
                        return TEXT;
                    }
                    throw new ValidationException(contract.getSimpleName() + "." + method.getName()
                            + " cannot be called while a pipeline is checked, since the argument is only a stand-in");
                });
    }

    private static RecordSchema<?> schemaOf(Type record) {
        Class<?> raw = rawClass(record);
        String name =
                (raw.getPackageName().isEmpty() ? "" : raw.getPackageName() + ".") + raw.getSimpleName() + "Schema";
        try {
            var constant = Class.forName(name, true, raw.getClassLoader())
                    .getField(Names.snakeCase(raw.getSimpleName()).toUpperCase(Locale.ROOT));
            constant.trySetAccessible();
            return (RecordSchema<?>) constant.get(null);
        } catch (ReflectiveOperationException e) {
            throw new Misfit(
                    null,
                    "the fields of a flow of " + raw.getSimpleName()
                            + " are not known without data; take a flow of a @Schema record");
        }
    }

    private static <T> Flow<T> empty(RecordSchema<T> schema) {
        return Flow.of(schema, List.of());
    }

    private static Type argument(Type type, int index) {
        return type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[index] : Object.class;
    }

    private static Class<?> rawClass(Type type) {
        if (type instanceof WildcardType wildcard) {
            return rawClass(wildcard.getUpperBounds()[0]);
        }
        Type raw = type instanceof ParameterizedType generic ? generic.getRawType() : type;
        return raw instanceof Class<?> known ? known : Object.class;
    }
}
