package dev.schemas.compression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.schemas.file.DataFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
    @TempDir
    Path folder;

    private String read(String extension, byte[] stored) throws IOException {
        try (InputStream in = new DataFile(Files.write(folder.resolve("a.csv." + extension), stored)
                        .toString())
                .stream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static byte[] compress(String extension, String... parts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String part : parts) {
            try (OutputStream out =
                    new DataFile("a." + extension).compression().orElseThrow().compress(bytes)) {
                out.write(part.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void filesAreInTheFormatThatTheirExtensionNames() throws IOException {
        assertThat(Zstd.decompress(compress("zst", "text"), 4)).asString(UTF_8).isEqualTo("text");
        assertThat(CompressorStreamFactory.detect(new ByteArrayInputStream(compress("bz2", "text"))))
                .isEqualTo("bzip2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zst", "zstd", "bz2"})
    void streamsEndToEndAreAllRead(String extension) throws IOException {
        assertThat(read(extension, compress(extension, "first,", "second"))).isEqualTo("first,second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zst", "bz2"})
    void fileThatIsCutOffFails(String extension) throws IOException {
        byte[] whole = compress(extension, "some text that is lost");
        for (int length = 1; length < whole.length; length++) {
            byte[] part = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> read(extension, part)).isInstanceOf(IOException.class);
        }
    }
}
