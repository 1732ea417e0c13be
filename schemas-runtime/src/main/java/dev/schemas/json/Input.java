package dev.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.SchemasException;
import dev.schemas.error.StorageException;
import dev.schemas.file.DataFile;
import dev.schemas.file.ReadMeter;
import dev.schemas.file.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;

/** Where JSON text comes from. */
sealed interface Input extends Serializable {
    String name();

    /** Opens the text as UTF-8, past any byte order mark. */
    InputStream open(Settings settings, ReadMeter meter) throws IOException;

    /** Says what a failure to read means for the user. */
    SchemasException explain(long line, IOException failure);

    /** A file. */
    record File(DataFile file) implements Input {
        @Override
        public String name() {
            return file.path();
        }

        @Override
        public InputStream open(Settings settings, ReadMeter meter) throws IOException {
            return TextFiles.open(file, settings.charset, meter);
        }

        @Override
        public SchemasException explain(long line, IOException failure) {
            return TextFiles.explain(file, line, failure);
        }
    }

    /** A string. */
    record Text(String name, String json) implements Input {
        @Override
        public InputStream open(Settings settings, ReadMeter meter) {
            return new ByteArrayInputStream((json.startsWith("\uFEFF") ? json.substring(1) : json).getBytes(UTF_8));
        }

        @Override
        public SchemasException explain(long line, IOException failure) {
            return StorageException.at(name, failure);
        }
    }
}
