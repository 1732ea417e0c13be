package dev.schemas.file.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.file.RandomInput;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SpoolTest {
    private final byte[] data = new byte[5_000_000];

    SpoolTest() {
        new Random(1).nextBytes(data);
    }

    @Test
    void streamIsReadFromItsStartAgainAndAtAnyPosition() throws IOException {
        try (Spool spool = new Spool(new ByteArrayInputStream(data), 1 << 20)) {
            for (int length : new int[] {10, data.length, data.length}) {
                try (InputStream in = spool.stream()) {
                    assertThat(in.readNBytes(length)).isEqualTo(Arrays.copyOf(data, length));
                }
            }
            RandomInput input = spool.open(() -> {});
            byte[] part = new byte[900_000];
            input.read(4_000_000, part, 0, part.length);
            assertThat(part).isEqualTo(Arrays.copyOfRange(data, 4_000_000, 4_900_000));
            assertThatThrownBy(() -> input.read(4_900_000, part, 0, part.length))
                    .isInstanceOf(EOFException.class);
        }
    }

    @Test
    void lastPassOverALongStreamKeepsNothingAndCannotBeRepeated() throws IOException {
        Spool spool = new Spool(new ByteArrayInputStream(data), 1 << 20);
        spool.beginLastPass();
        try (InputStream in = spool.stream()) {
            assertThat(in.readAllBytes()).isEqualTo(data);
        }
        assertThatThrownBy(spool::stream).hasMessageContaining("can be read only once");
    }

    @Test
    void readerThatLooksAheadTakesNothingFromTheOther() throws IOException {
        Spool spool = new Spool(new ByteArrayInputStream(data), 1 << 20);
        spool.beginLastPass();
        try (InputStream rows = spool.stream()) {
            try (InputStream ahead = spool.stream()) {
                ahead.skipNBytes(4_500_000);
            }
            assertThat(rows.readAllBytes()).isEqualTo(data);
        }
    }
}
