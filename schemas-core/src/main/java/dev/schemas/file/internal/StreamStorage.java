package dev.schemas.file.internal;

import dev.schemas.error.ValidationException;
import dev.schemas.file.RandomInput;
import dev.schemas.file.Storage;
import dev.schemas.io.Scan;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Standard input and output, and the streams that a program has named. Nothing is staged, and nothing is closed. */
public final class StreamStorage implements Storage {
    /** The location of standard input and output. */
    public static final String DASH = "-";

    private static final String STANDARD = "stream:-";
    private static final long KEPT_IN_LAST_PASS = 64L << 20;
    private static final AtomicLong COUNT = new AtomicLong();

    // The keys are the very strings that were handed out, so a stream is forgotten with the last source that names it.
    private static final Map<String, Spool> INPUTS = Collections.synchronizedMap(new WeakHashMap<>());
    private static final Map<String, OutputStream> OUTPUTS = Collections.synchronizedMap(new WeakHashMap<>());
    private static final IdentityHashMap<InputStream, Spool> STANDARD_INPUT = new IdentityHashMap<>();

    public static String standard(String suffix) {
        return STANDARD + suffix;
    }

    public static String register(InputStream in, String suffix) {
        String location = "stream:" + COUNT.incrementAndGet() + suffix;
        INPUTS.put(location, new Spool(in, KEPT_IN_LAST_PASS));
        return location;
    }

    public static String register(OutputStream out, String suffix) {
        String location = "stream:" + COUNT.incrementAndGet() + suffix;
        OUTPUTS.put(location, out);
        return location;
    }

    /** Returns the scan with splits that tell the stream when its rows are read. */
    public static Scan readOnce(String location, Scan scan) {
        List<Split> splits = scan.splits().stream()
                .<Split>map(split -> new LastPass(location, split))
                .toList();
        return new Scan(splits, scan.ignoredColumns(), scan.absentFields());
    }

    @Override
    public String scheme() {
        return "stream";
    }

    @Override
    public List<String> list(String location) {
        return List.of(location);
    }

    @Override
    public boolean exists(String path) {
        return isStandard(path) || INPUTS.containsKey(path);
    }

    @Override
    public RandomInput open(String path) throws IOException {
        return input(path).open(() -> {});
    }

    @Override
    public InputStream stream(String path) throws IOException {
        return input(path).stream();
    }

    @Override
    public String stagingPath(String target) {
        output(target);
        return target;
    }

    @Override
    public OutputStream create(String staged, String target) {
        return new BufferedOutputStream(new Borrowed(output(target)), 1 << 16);
    }

    @Override
    public void publish(String staged, String target) {
        // The bytes went out as they were written.
    }

    @Override
    public void delete(String path) {
        // What went out cannot be taken back.
    }

    private static boolean isStandard(String location) {
        return location.equals(DASH) || location.startsWith(STANDARD);
    }

    private static Spool input(String location) {
        if (!isStandard(location)) {
            return known(INPUTS.get(location), location, "read");
        }
        synchronized (STANDARD_INPUT) {
            STANDARD_INPUT.keySet().retainAll(Set.of(System.in));
            return STANDARD_INPUT.computeIfAbsent(System.in, in -> new Spool(in, KEPT_IN_LAST_PASS));
        }
    }

    @SuppressWarnings("SystemOut")
    private static OutputStream output(String location) {
        return isStandard(location) ? System.out : known(OUTPUTS.get(location), location, "write");
    }

    private static <T> T known(@Nullable T stream, String location, String verb) {
        if (stream == null) {
            throw new ValidationException(location + ": this process has no such stream to " + verb
                    + "; pass the very string that Locations.of(stream, format) returned");
        }
        return stream;
    }

    private record LastPass(String location, Split split) implements Split {
        @Override
        public String name() {
            return split.name();
        }

        @Override
        public SplitReader open(TaskContext context) throws IOException {
            input(location).beginLastPass();
            return split.open(context);
        }

        private Object writeReplace() throws NotSerializableException {
            throw new NotSerializableException("stream of this process");
        }
    }

    private static final class Borrowed extends FilterOutputStream {
        Borrowed(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] data, int offset, int length) throws IOException {
            out.write(data, offset, length);
            // A PrintStream keeps its failures to itself.
            if (out instanceof PrintStream printing && printing.checkError()) {
                throw new IOException("the output is closed or full");
            }
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }
}
