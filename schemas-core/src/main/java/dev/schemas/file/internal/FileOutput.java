package dev.schemas.file.internal;

import dev.schemas.batch.Batch;
import dev.schemas.file.Compression;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatWriter;
import dev.schemas.file.Storage;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** One staged file while it is written: its format, over its compression, over its storage. */
public final class FileOutput<P> implements SinkWriter<P> {
    private final FormatWriter<P> format;
    private final OutputStream out;
    private final Stored stored;
    private final String staged;
    private boolean outClosed;
    private boolean released;

    private FileOutput(FormatWriter<P> format, OutputStream out, Stored stored, String staged) {
        this.format = format;
        this.out = out;
        this.stored = stored;
        this.staged = staged;
    }

    /** Creates the file {@code staged}, compressed as the name of {@code target} says. */
    public static FileOutput<?> open(
            DataFile target, String staged, FileFormat format, RowType rowType, TaskContext context)
            throws IOException {
        return over(target.storage().create(staged, target.location()), target, staged, format, rowType, context);
    }

    /** Does the same on a stream that the storage has opened, and takes over closing it. */
    public static FileOutput<?> over(
            OutputStream file, DataFile target, String staged, FileFormat format, RowType rowType, TaskContext context)
            throws IOException {
        Stored stored = new Stored(file);
        try {
            Optional<Compression> compression = target.compression();
            OutputStream out =
                    compression.isPresent() ? compression.get().compress(stored, target.plainName(), context) : stored;
            return new FileOutput<>(format.writer(out, rowType, context), out, stored, staged);
        } catch (IOException | RuntimeException e) {
            stored.abandon();
            stored.close();
            throw e;
        }
    }

    @Override
    public P prepare(Batch batch) {
        return format.prepare(batch);
    }

    @Override
    public void append(P prepared) throws IOException {
        format.append(prepared);
    }

    /** Returns about how large the file would be if it ended now. */
    public long bytes() {
        return stored.bytes + format.pendingBytes();
    }

    @Override
    public Receipt finish() throws IOException {
        format.finish();
        outClosed = true;
        out.close();
        return new Receipt(List.of(staged));
    }

    @Override
    public void close() throws IOException {
        if (released) {
            return;
        }
        released = true;
        // The compression must not end an unfinished file properly, or on a stream it would pass for a whole one.
        stored.abandon();
        try (stored) {
            format.release();
            if (!outClosed && !(out instanceof ParallelGzip)) {
                out.close();
            }
        }
    }

    private static final class Stored extends FilterOutputStream {
        private long bytes;
        private boolean abandoned;

        Stored(OutputStream out) {
            super(out);
        }

        void abandon() {
            abandoned = true;
            if (out instanceof Storage.Abandonable unfinished) {
                unfinished.abandon();
            }
        }

        @Override
        public void write(int value) throws IOException {
            if (!abandoned) {
                out.write(value);
                bytes++;
            }
        }

        @Override
        public void write(byte[] data, int offset, int length) throws IOException {
            if (!abandoned) {
                out.write(data, offset, length);
                bytes += length;
            }
        }
    }
}
