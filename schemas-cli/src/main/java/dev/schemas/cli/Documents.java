package dev.schemas.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.document.SchemaDocument;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.Locations;
import dev.schemas.type.TableSchema;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads schema documents. */
final class Documents {
    private static final int LARGEST = 64 << 20;

    private Documents() {}

    static TableSchema read(String location, Console console) {
        if (location.endsWith(".java")) {
            throw new UsageException(
                    location + ": give a schema document, not a record; compiling the record writes it to"
                            + " META-INF/schemas/<record>/schema.json, and so does infer --json");
        }
        DataFile file = new DataFile(location.equals(Locations.STANDARD) ? console.input("json") : location);
        try (InputStream in = file.stream()) {
            byte[] bytes = in.readNBytes(LARGEST + 1);
            if (bytes.length > LARGEST) {
                throw new ValidationException("this is not a schema document: it has more than 64 MiB");
            }
            return SchemaDocument.read(new String(bytes, UTF_8));
        } catch (IOException e) {
            throw StorageException.at(file.path(), e);
        } catch (ValidationException e) {
            throw new ValidationException(file + ": " + e.getMessage(), e);
        }
    }

    static TableSchema renamed(TableSchema table, @Nullable String name) {
        return name == null ? table : new TableSchema(name, table.rowType());
    }
}
