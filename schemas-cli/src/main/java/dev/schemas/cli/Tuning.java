package dev.schemas.cli;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.OptionSpec;

/**
 * An option that stands for a method of some sources or sinks.
 *
 * @param method the name of that method
 * @param parsing tells picocli what the option takes
 * @param effects what it does to each kind of source or sink that has it
 */
record Tuning<V>(
        String name,
        String method,
        String description,
        Class<V> type,
        UnaryOperator<OptionSpec.Builder> parsing,
        Map<Class<?>, BiFunction<Object, V, Object>> effects) {

    static Tuning<Boolean> flag(String name, String description) {
        return of(name, description, Boolean.class, option -> option.arity("0"));
    }

    static Tuning<String> text(String name, String label, String description) {
        return of(name, description, String.class, option -> option.paramLabel(label));
    }

    /** An option that may be given several times. */
    static Tuning<String[]> texts(String name, String label, String description) {
        return of(
                name,
                description,
                String[].class,
                option -> option.paramLabel(label).arity("1"));
    }

    static Tuning<String[]> list(String name, String description) {
        return of(
                name,
                description,
                String[].class,
                option -> option.paramLabel("LIST").arity("1").splitRegex(",").hideParamSyntax(true));
    }

    static Tuning<Character> character(String name, String description) {
        return of(
                name,
                description,
                Character.class,
                option -> option.paramLabel("C").converters(Converters::character));
    }

    static Tuning<Integer> count(String name, String description) {
        return of(name, description, Integer.class, option -> option.paramLabel("N"));
    }

    static Tuning<Integer> size(String name, String description) {
        return of(
                name,
                description,
                Integer.class,
                option -> option.paramLabel("SIZE").converters(Converters::smallSize));
    }

    private static <V> Tuning<V> of(
            String name, String description, Class<V> type, UnaryOperator<OptionSpec.Builder> parsing) {
        String method = Pattern.compile("-(\\w)")
                .matcher(name.substring(2))
                .replaceAll(found -> found.group(1).toUpperCase(Locale.ROOT));
        return new Tuning<>(name, method, description, type, parsing, Map.of());
    }

    Tuning<V> calling(String method) {
        return new Tuning<>(name, method, description, type, parsing, effects);
    }

    <T> Tuning<V> on(Class<T> kind, BiFunction<T, V, T> effect) {
        Map<Class<?>, BiFunction<Object, V, Object>> more = new HashMap<>(effects);
        more.put(kind, (target, value) -> effect.apply(kind.cast(target), value));
        return new Tuning<>(name, method, description, type, parsing, more);
    }

    <T> Tuning<V> setting(Class<T> kind, UnaryOperator<T> effect) {
        return on(kind, (target, value) -> effect.apply(target));
    }

    /** Returns the same option for the output alone. */
    Tuning<V> forOutput() {
        return new Tuning<>(
                "--out-" + name.substring(2),
                method,
                description,
                type,
                option -> parsing.apply(option).hidden(true),
                effects);
    }

    OptionSpec option() {
        return parsing.apply(OptionSpec.builder(name).type(type).description(description))
                .build();
    }

    boolean fits(Object target) {
        return effects.containsKey(target.getClass());
    }

    Object apply(Object target, Object value) {
        return requireNonNull(effects.get(target.getClass())).apply(target, type.cast(value));
    }
}
