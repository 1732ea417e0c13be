package dev.schemas.excel;

import dev.schemas.testing.FormatContract;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ContractTest {
    @TestFactory
    Stream<DynamicTest> workbooksKeepTheContract() {
        return FormatContract.of("xlsx").seeds(Integer.getInteger("seeds", 13)).checks().stream()
                .map(check -> DynamicTest.dynamicTest(check.name(), check::run));
    }
}
