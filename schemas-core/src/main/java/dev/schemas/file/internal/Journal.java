package dev.schemas.file.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.DataException;
import dev.schemas.file.Folders;
import dev.schemas.file.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.List;

/**
 * The list of a dataset's files that are not its data. It exists only during a commit, or after one was killed. A commit
 * lists the new files, moves them in, and then lists the replaced ones instead. That one rename is the moment of the
 * commit: readers pass over whatever is listed, and the next writer deletes it.
 *
 * @param root the start of the paths of the dataset's files
 */
public record Journal(Storage storage, String root) {
    private static final String VERSION = "schemas-commit 1";

    public String path() {
        return root + ".schemas-commit";
    }

    /** Returns the listed files, as paths below the root. */
    public List<String> read() throws IOException {
        if (!storage.exists(path())) {
            return List.of();
        }
        List<String> lines;
        try (InputStream in = storage.stream(path())) {
            // No name holds a NUL, though another tool's may hold a line break.
            lines = List.of(new String(in.readAllBytes(), UTF_8).split("\0"));
        } catch (NoSuchFileException justEnded) {
            return List.of();
        }
        List<String> files = lines.isEmpty() ? lines : lines.subList(1, lines.size());
        if (lines.indexOf(VERSION) != 0
                || files.stream().anyMatch(file -> ("/" + file).matches("(?s).*(/[./]|\\\\\\.\\.).*"))) {
            throw new DataException(
                    path() + ": this record of an unfinished commit is damaged, or is from a later version"
                            + " of the library; write to the dataset with that version, or restore the dataset");
        }
        return files;
    }

    /** Lists these files in place of any others, atomically, by way of the file {@code staged}. */
    public void write(Collection<String> files, String staged, Folders.Lock lock) throws IOException {
        try (OutputStream out = storage.create(staged, path())) {
            out.write((VERSION + "\0" + String.join("\0", files)).getBytes(UTF_8));
        }
        lock.confirm();
        storage.publish(staged, path());
    }
}
