package dev.schemas.excel;

import dev.schemas.error.DamagedInput;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.RandomInput;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The zip that holds a workbook's parts. Several parts may be read at once, on any threads. */
final class Archive implements Closeable {
    private static final long ALWAYS_INFLATED = 16 << 20;
    private static final String COMPOUND_FILE = "d0cf11e0";

    private final ZipFile zip;
    private final int maxInflation;
    private final Map<String, ZipArchiveEntry> entries = new HashMap<>();
    private long checksum;

    private Archive(ZipFile zip, int maxInflation) {
        this.zip = zip;
        this.maxInflation = maxInflation;
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            entries.put(key(entry.getName()), entry);
            checksum = checksum * 31 + entry.getCrc();
        }
    }

    static Archive open(DataFile file, Settings settings) throws IOException {
        if (file.compression().isPresent()) {
            throw new ValidationException(
                    file + ": a workbook is compressed already, and is read only as it is; unpack it");
        }
        RandomInput input = file.open();
        try {
            return new Archive(unzip(input), settings.maxInflation);
        } catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
    }

    private static ZipFile unzip(RandomInput input) throws IOException {
        byte[] start = new byte[(int) Math.min(4, input.length())];
        input.read(0, start, 0, start.length);
        if (HexFormat.of().formatHex(start).equals(COMPOUND_FILE)) {
            throw new DamagedInput(
                    "this is an .xls workbook, or one with a password; save it as .xlsx without a password", null);
        }
        if (start.length < 2 || start[0] != 'P' || start[1] != 'K') {
            throw new DamagedInput(
                    start.length == 0
                            ? "the file is empty"
                            : "this is not an .xlsx workbook; if it is CSV or HTML under that name, rename it or save it as .xlsx",
                    null);
        }
        Channel channel = new Channel(input);
        try {
            return ZipFile.builder()
                    .setSeekableByteChannel(channel)
                    .setIgnoreLocalFileHeader(true)
                    .get();
        } catch (IOException | IllegalArgumentException e) {
            throw channel.failure != null
                    ? channel.failure
                    : new DamagedInput("the workbook is cut off or damaged; save or copy it again", e);
        }
    }

    /** Returns a number that changes with the content of any part. */
    long checksum() {
        return checksum;
    }

    /** Returns the length of a part, or -1 if there is none. */
    long size(String name) {
        ZipArchiveEntry entry = entries.get(key(name));
        return entry == null ? -1 : entry.getSize();
    }

    /** Opens a part. Its checksum is verified when its end is read. */
    synchronized Inflated open(String name) throws IOException {
        ZipArchiveEntry entry = entries.get(key(name));
        if (entry == null) {
            throw new DamagedInput(
                    "the workbook lacks its part " + Messages.quote(name) + "; save it again as .xlsx", null);
        }
        if (entry.getSize() > ALWAYS_INFLATED && entry.getSize() / maxInflation > entry.getCompressedSize()) {
            throw new DamagedInput(
                    "the part " + Messages.quote(name) + " would inflate from " + entry.getCompressedSize() + " to "
                            + entry.getSize() + " bytes, over " + maxInflation
                            + " times as many; if the file is trusted, raise maxInflation",
                    null);
        }
        if (entry.getMethod() != ZipEntry.DEFLATED && entry.getMethod() != ZipEntry.STORED) {
            throw damaged(entry, null);
        }
        try {
            return new Inflated(entry, zip.getInputStream(entry));
        } catch (IOException | IllegalArgumentException e) {
            throw damaged(entry, e);
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private static String key(String name) {
        return name.replace('\\', '/').replaceFirst("^/", "").toLowerCase(Locale.ROOT);
    }

    private static DamagedInput damaged(ZipArchiveEntry entry, @Nullable Exception cause) {
        return new DamagedInput(
                "the part " + Messages.quote(entry.getName()) + " of the workbook is damaged; save or copy it again",
                cause);
    }

    /** The bytes of a part, held to the length and checksum that the zip claims for them. */
    static final class Inflated extends InputStream {
        private final ZipArchiveEntry entry;
        private final InputStream in;
        private final CRC32 checksum = new CRC32();
        private long total;
        private boolean closed;

        private Inflated(ZipArchiveEntry entry, InputStream in) {
            this.entry = entry;
            this.in = in;
        }

        double share() {
            return (double) total / (double) Math.max(1, entry.getSize());
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (closed) {
                return -1;
            }
            int count;
            try {
                count = in.read(into, offset, length);
            } catch (ZipException | EOFException | IllegalArgumentException e) {
                throw damaged(entry, e);
            }
            total += Math.max(0, count);
            checksum.update(into, offset, Math.max(0, count));
            if (total > entry.getSize() || (count < 0 && checksum.getValue() != entry.getCrc())) {
                throw damaged(entry, null);
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            closed = true;
            in.close();
        }
    }

    /** Fetches in large pieces, since the zip reader asks for small ones and the storage may be far away. */
    private static final class Channel implements SeekableByteChannel {
        private static final int PIECE = 1 << 20;

        private final RandomInput input;
        private final long size;
        private final byte[] piece;
        private long pieceStart = -PIECE;
        private long position;
        private @Nullable IOException failure;

        Channel(RandomInput input) throws IOException {
            this.input = input;
            this.size = input.length();
            this.piece = new byte[(int) Math.min(size, PIECE)];
        }

        @Override
        public int read(ByteBuffer into) throws IOException {
            if (position < 0 || position >= size) {
                return -1;
            }
            if (position < pieceStart || position >= pieceStart + piece.length) {
                fetch(Math.min(position, size - piece.length));
            }
            int offset = (int) (position - pieceStart);
            int count = Math.min(into.remaining(), piece.length - offset);
            into.put(piece, offset, count);
            position += count;
            return count;
        }

        private void fetch(long start) throws IOException {
            try {
                input.read(start, piece, 0, piece.length);
                pieceStart = start;
            } catch (IOException e) {
                failure = e;
                throw e;
            }
        }

        @Override
        public long position() {
            return position;
        }

        @Override
        public SeekableByteChannel position(long moved) {
            position = moved;
            return this;
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public int write(ByteBuffer from) {
            throw new NonWritableChannelException();
        }

        @Override
        public SeekableByteChannel truncate(long kept) {
            throw new NonWritableChannelException();
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() throws IOException {
            input.close();
        }
    }
}
