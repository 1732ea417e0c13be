package dev.schemas.parquet.internal.read;

import dev.schemas.error.DataException;
import dev.schemas.file.DataFile;
import dev.schemas.file.RandomInput;
import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.FileMetaData;

/** Finds and parses the metadata at the end of a file. */
final class Footer {
    private static final int MAGIC_LENGTH = 4;
    private static final int TAIL_LENGTH = 8;

    private Footer() {}

    static FileMetaData read(DataFile file, RandomInput input, ReadOptions limits) throws IOException {
        long room = input.length() - MAGIC_LENGTH - TAIL_LENGTH;
        byte[] tail = new byte[TAIL_LENGTH];
        if (room >= 0) {
            input.read(input.length() - TAIL_LENGTH, tail, 0, TAIL_LENGTH);
        }
        String magic = new String(tail, 4, MAGIC_LENGTH, StandardCharsets.US_ASCII);
        if (magic.equals("PARE")) {
            throw encrypted();
        }
        if (!magic.equals("PAR1")) {
            throw new DataException(file + ": " + whatElse(file, input));
        }
        int length = LittleEndian.getInt(tail, 0);
        if (length <= 0 || length > room) {
            throw Unreadable.damaged("its footer claims " + Integer.toUnsignedString(length) + " bytes");
        }
        byte[] bytes = new byte[limits.checkPage(length)];
        input.read(input.length() - TAIL_LENGTH - length, bytes, 0, length);
        FileMetaData footer = new FileMetaData();
        if (Thrift.read(footer, bytes, 0, length) < 0) {
            throw Unreadable.damaged("its footer cannot be parsed");
        }
        return footer;
    }

    static Unreadable encrypted() {
        return Unreadable.unsupported("Parquet encryption", "decrypt the file with the tool that wrote it");
    }

    static Map<String, String> properties(FileMetaData footer) {
        Map<String, String> properties = new HashMap<>();
        if (footer.isSetKey_value_metadata()) {
            footer.key_value_metadata.forEach(
                    pair -> properties.put(pair.key, Objects.requireNonNullElse(pair.value, "")));
        }
        return properties;
    }

    /**
     * Tells whether Hive up to 3.0 or Spark 2 or earlier wrote a file. They may name neither their version nor their
     * calendar, so the version of parquet-java tells them from their successors.
     */
    static boolean isFromJulianWriter(FileMetaData footer) {
        String writer = Objects.requireNonNullElse(footer.created_by, "");
        return properties(footer).containsKey("org.apache.spark.sql.parquet.row.metadata")
                ? writer.matches("parquet-mr( version 1\\.(\\d\\.|10\\.).*| \\(build .*)?")
                : writer.matches("parquet-mr( version 1\\.\\d\\..*| \\(build .*)?")
                        && !footer.schema.isEmpty()
                        && footer.schema.get(0).name.equals("hive_schema");
    }

    private static String whatElse(DataFile file, RandomInput input) throws IOException {
        if (input.length() == 0) {
            return "the file is empty, and even a Parquet file without rows has a footer; was its writer stopped?";
        }
        byte[] head = new byte[(int) Math.min(MAGIC_LENGTH, input.length())];
        input.read(0, head, 0, head.length);
        if (new String(head, StandardCharsets.US_ASCII).equals("PAR1")) {
            return "the Parquet file has no footer: it is cut off, or still being written";
        }
        return file.compression().isPresent()
                ? "a Parquet file that is compressed as a whole cannot be read in parts; decompress it first"
                : "this is not a Parquet file: it neither starts nor ends with PAR1";
    }
}
