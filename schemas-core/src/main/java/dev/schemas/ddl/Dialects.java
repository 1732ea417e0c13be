package dev.schemas.ddl;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds dialects: the seven that are built in, then those that {@link ServiceLoader} finds. */
public final class Dialects {
    private static final List<Dialect> BUILT_IN = List.of(
            new HiveDialect(),
            new PostgresDialect(),
            new MySqlDialect(),
            new SqliteDialect(),
            new H2Dialect(),
            new DuckDbDialect(),
            new VerticaDialect());

    private Dialects() {}

    /** Returns the dialect of a name, in any case, or throws a {@link ValidationException} that lists the names. */
    public static Dialect named(String name) {
        List<Dialect> all = all();
        List<String> names = all.stream().map(Dialect::name).toList();
        return all.stream()
                .filter(dialect -> dialect.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new ValidationException("no dialect " + Messages.quote(name)
                        + Messages.suggestion(name, names) + " There are: " + Messages.list(names)));
    }

    /** Returns the dialects that this thread's context class loader sees. */
    public static List<Dialect> all() {
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        return all(sees(context) ? requireNonNull(context) : Dialect.class.getClassLoader());
    }

    /** Returns the dialects that a class loader sees. A user's dialect replaces a built-in one of the same name. */
    public static List<Dialect> all(ClassLoader loader) {
        Map<String, Dialect> byName = new LinkedHashMap<>();
        BUILT_IN.forEach(dialect -> byName.put(dialect.name(), dialect));
        ServiceLoader.load(Dialect.class, loader).forEach(dialect -> byName.put(dialect.name(), dialect));
        return List.copyOf(byName.values());
    }

    /** Inside a compiler or a build tool, the context class loader may know nothing of this library. */
    private static boolean sees(@Nullable ClassLoader loader) {
        try {
            return loader != null && Class.forName(Dialect.class.getName(), false, loader) == Dialect.class;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
