package dev.schemas.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.DataException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TargetsTest {
    static Set<String> names() {
        return Fuzzer.TARGETS.keySet();
    }

    @ParameterizedTest
    @MethodSource("names")
    void seedsAreAcceptedAndTheirHalvesRaiseOnlyOurErrors(String name, @TempDir Path folder) throws IOException {
        Target target = Fuzzer.TARGETS.get(name).apply(folder);
        List<byte[]> seeds = target.seeds();
        assertThat(seeds).isNotEmpty();
        for (byte[] seed : seeds) {
            target.parse(seed);
            Verdict.judge(target, Arrays.copyOf(seed, seed.length / 2));
        }
    }

    @Test
    void errorThatWrapsAnAccidentIsAFinding() {
        DataException wrapped = new DataException("damaged", new IOException(new NullPointerException()));
        assertThatThrownBy(() -> Verdict.checkCauses(wrapped)).hasMessageContaining("NullPointerException");
    }
}
