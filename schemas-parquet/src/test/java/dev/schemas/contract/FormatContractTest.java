package dev.schemas.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.testing.FormatContract;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class FormatContractTest {
    @Test
    void formatsOfThisProjectAreAllFound() {
        assertThat(Formats.extensions()).contains("csv", "tsv", "json", "jsonl", "parquet", "avro");
    }

    @TestFactory
    Stream<DynamicTest> everyFormatKeepsTheContract() {
        return Formats.extensions().stream()
                .flatMap(extension ->
                        FormatContract.of(extension).seeds(Integer.getInteger("seeds", 25)).checks().stream())
                .map(check -> DynamicTest.dynamicTest(check.toString(), check::run));
    }
}
