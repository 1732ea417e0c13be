package dev.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.SchemasException;
import dev.schemas.file.Locations;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With the default limits, a row that never ends is refused soon after it passes one of them. */
class EndlessInputTest {
    private static final RowType TYPE = RowType.of(Field.optional("a", Scalar.TEXT));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            csv   | ''       | a | 16 MiB       | 40
            csv   | a/1/     | x | maxCellBytes | 140
            csv   | a/1/"    | x | maxCellBytes | 140
            csv   | a/1/x    | , | maxColumns   | 4
            jsonl | {"a":"   | x | maxRowBytes  | 140
            json  | [{"a":"  | x | maxRowBytes  | 140
            json  | [{"a":   | [ | maxRowBytes  | 140
            """)
    void refusalNamesTheLimit(String format, String start, char filler, String limit, long mebibytes) {
        Endless rest = new Endless((byte) filler);
        InputStream in = new SequenceInputStream(
                new ByteArrayInputStream(start.replace('/', '\n').getBytes(UTF_8)), rest);
        assertThatThrownBy(() -> Flow.read(Locations.of(in, format), TYPE).count())
                .isInstanceOf(SchemasException.class)
                .hasMessageContaining(limit);
        assertThat(rest.served).isLessThan(mebibytes << 20);
    }

    private static final class Endless extends InputStream {
        private final byte filler;
        private long served;

        Endless(byte filler) {
            this.filler = filler;
        }

        @Override
        public int read() {
            served++;
            return filler;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            Arrays.fill(into, offset, offset + length, filler);
            served += length;
            return length;
        }
    }
}
