package dev.schemas.benchmarks;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;

/**
 * Hardwood, which needs Java 21. This module compiles for 17, so it is called through constant method handles, which the
 * JIT compiler inlines as it does plain calls.
 */
public final class HardwoodPeer {
    public static final String NAME = "Hardwood";

    private HardwoodPeer() {}

    public static boolean isAvailable() {
        return Runtime.version().feature() >= 21;
    }

    /** Decodes all columns into arrays, batch by batch, and returns the number of rows. */
    public static long readColumns(Path file) throws Exception {
        try (AutoCloseable reader = open(file);
                AutoCloseable columns = (AutoCloseable) Api.COLUMNS.invoke(reader, Api.ALL.invoke())) {
            long rows = 0;
            while ((boolean) Api.NEXT_BATCH.invoke(columns)) {
                rows += (int) Api.BATCH_ROWS.invoke(columns);
            }
            return rows;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    static void read(Path file, Consumer<Order> action) {
        try (AutoCloseable reader = open(file);
                AutoCloseable rows = (AutoCloseable) Api.ROWS.invoke(reader)) {
            Object row = rows;
            while ((boolean) Api.HAS_NEXT.invokeExact(row)) {
                Api.NEXT.invokeExact(row);
                action.accept(new Order(
                        (long) Api.LONG.invokeExact(row, 0),
                        (Instant) Api.INSTANT.invokeExact(row, 1),
                        (int) Api.INT.invokeExact(row, 2),
                        (String) Api.STRING.invokeExact(row, 3),
                        (String) Api.STRING.invokeExact(row, 4),
                        (boolean) Api.IS_NULL.invokeExact(row, 5) ? null : (Integer) (int) Api.INT.invokeExact(row, 5),
                        (double) Api.DOUBLE.invokeExact(row, 6),
                        (boolean) Api.BOOLEAN.invokeExact(row, 7),
                        (String) Api.STRING.invokeExact(row, 8)));
            }
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static AutoCloseable open(Path file) throws Throwable {
        return (AutoCloseable) Api.OPEN.invoke(Api.FILE.invoke(file));
    }

    private static final class Api {
        static final MethodHandle FILE = find("InputFile", "of", Path.class);
        static final MethodHandle OPEN = find("reader.ParquetFileReader", "open", type("InputFile"));
        static final MethodHandle ALL = find("schema.ColumnProjection", "all");
        static final MethodHandle COLUMNS =
                find("reader.ParquetFileReader", "columnReaders", type("schema.ColumnProjection"));
        static final MethodHandle NEXT_BATCH = find("reader.ColumnReaders", "nextBatch");
        static final MethodHandle BATCH_ROWS = find("reader.ColumnReaders", "getRecordCount");
        static final MethodHandle ROWS = find("reader.ParquetFileReader", "rowReader");
        static final MethodHandle HAS_NEXT = ofRow("hasNext");
        static final MethodHandle NEXT = ofRow("next");
        static final MethodHandle IS_NULL = ofRow("isNull", int.class);
        static final MethodHandle LONG = ofRow("getLong", int.class);
        static final MethodHandle INT = ofRow("getInt", int.class);
        static final MethodHandle DOUBLE = ofRow("getDouble", int.class);
        static final MethodHandle BOOLEAN = ofRow("getBoolean", int.class);
        static final MethodHandle STRING = ofRow("getString", int.class);
        static final MethodHandle INSTANT = ofRow("getTimestamp", int.class);

        private static MethodHandle ofRow(String name, Class<?>... parameters) {
            MethodHandle method = find("reader.RowReader", name, parameters);
            MethodType onAnyObject = method.type().changeParameterType(0, Object.class);
            return method.asType(onAnyObject);
        }

        private static MethodHandle find(String owner, String name, Class<?>... parameters) {
            try {
                Method method = type(owner).getMethod(name, parameters);
                return MethodHandles.publicLookup().unreflect(method);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }

        private static Class<?> type(String name) {
            try {
                return Class.forName("dev.hardwood." + name);
            } catch (ClassNotFoundException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
    }
}
