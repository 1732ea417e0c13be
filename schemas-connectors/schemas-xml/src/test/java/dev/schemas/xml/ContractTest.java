package dev.schemas.xml;

import dev.schemas.testing.FormatContract;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ContractTest {
    @TestFactory
    Stream<DynamicTest> xmlKeepsTheContract() {
        return FormatContract.of("xml").seeds(Integer.getInteger("seeds", 25)).checks().stream()
                .map(check -> DynamicTest.dynamicTest(check.name(), check::run));
    }
}
