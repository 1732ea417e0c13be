package dev.schemas.parquet.internal.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;

class CountingOutputTest {
    @Test
    void positionGoesOnPastTwoGibibytes() throws IOException {
        CountingOutput out = new CountingOutput(OutputStream.nullOutputStream(), 2_147_483_640L);
        out.write(new byte[15]);
        out.write(0);
        assertThat(out.position()).isEqualTo(2_147_483_656L);
    }
}
