package dev.schemas.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * One job and the libraries that do it. This library is the first entry.
 *
 * @param floor how many times as fast as the second entry this library must be
 * @param expected computes the right checksum with no library's help
 */
record Contest(String name, double floor, ToLongFunction<Data> expected, List<Entry> entries) {
    Contest(String name, double floor, ToLongFunction<Data> expected, Entry... entries) {
        this(name, floor, expected, List.of(entries));
    }

    Contest with(List<Entry> more) {
        return new Contest(
                name,
                floor,
                expected,
                Stream.concat(entries.stream(), more.stream()).toList());
    }

    /** One library's way to do the job. */
    record Entry(String library, Setup setup) {}

    /** What comes before the timing, such as loading a table. */
    interface Setup {
        Timed prepare(Data data) throws Exception;
    }

    /** The work that is timed. It returns how to find the checksum of its result, which is not. */
    interface Timed {
        Callable<Long> run() throws Exception;
    }

    /** Rows that can be handed over in order. */
    interface Rows<T> {
        void forEach(Consumer<T> action) throws IOException;
    }

    /** Work that reads rows and hands them over. */
    interface Reading<T> {
        void read(Data data, Consumer<T> action) throws Exception;
    }

    /** Returns an entry that is timed while it makes objects and adds them to a checksum. */
    static <T> Entry reading(String library, ToLongFunction<T> checksum, Reading<T> reading) {
        return new Entry(library, data -> () -> {
            long value = checksumOf(data, checksum, reading);
            return () -> value;
        });
    }

    static <T> long checksumOf(Data data, ToLongFunction<T> checksum, Reading<T> reading) throws Exception {
        Checksum sum = new Checksum();
        reading.read(data, row -> sum.add(checksum.applyAsLong(row)));
        return sum.value();
    }
}
