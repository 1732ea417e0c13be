package dev.schemas.cli;

import dev.schemas.file.DataFile;
import dev.schemas.file.FileSink;
import dev.schemas.io.Sink;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The file that {@code --rejects} names. */
final class RejectTarget {
    private RejectTarget() {}

    /** Returns its sink. It is written even when the job fails, so it must be none of the job's other files. */
    static Sink sink(String location, @Nullable String... others) {
        if (Databases.isUrl(location) || !Formats.isKnown(new DataFile(location))) {
            throw new UsageException("--rejects takes a file whose extension names its format, such as rejects.jsonl");
        }
        for (String other : others) {
            if (other != null && !Databases.isUrl(other) && files(other).contains(canonical(location))) {
                throw new UsageException(
                        "--rejects would overwrite " + location + ", which the job uses; name another file");
            }
        }
        return FileSink.of(location);
    }

    private static List<String> files(String location) {
        try {
            return Stream.concat(Stream.of(location), new DataFile(location).storage().list(location).stream())
                    .map(RejectTarget::canonical)
                    .toList();
        } catch (IOException e) {
            return List.of(canonical(location));
        }
    }

    private static String canonical(String location) {
        try {
            return new File(location).getCanonicalPath();
        } catch (IOException e) {
            return location;
        }
    }
}
