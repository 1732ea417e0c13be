package dev.schemas.s3;

import dev.schemas.file.DataFile;
import java.io.InputStream;
import java.io.ObjectInputStream;

/** Another process, such as an executor, that is handed a file and prints it. */
public final class Executor {
    private Executor() {}

    public static void main(String[] arguments) throws Exception {
        try (InputStream in = ((DataFile) new ObjectInputStream(System.in).readObject()).stream()) {
            in.transferTo(System.out);
        }
    }
}
