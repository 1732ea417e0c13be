package manual.extending;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.examples.fixedwidth.FixedWidth;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileSink;
import dev.schemas.testing.FormatContract;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ExtendingManualTest {
    @TempDir
    Path folder;

    // snippet: extending-contract
    private static final FormatContract CONTRACT = FormatContract.of("fwf")
            .refusingTypes(type -> type == Scalar.BINARY)
            .refusingValues((type, value) -> type.isTextual() && !new FixedWidth(48).fits(value.toString()));

    @TestFactory
    Stream<DynamicTest> fixedWidthKeepsTheContract() {
        return CONTRACT.checks().stream().map(check -> DynamicTest.dynamicTest(check.name(), check::run));
    }
    // end snippet

    private static void assertFails(FormatContract contract, String check, String words) {
        Runnable found = contract.checks().stream()
                .filter(each -> each.name().startsWith(check))
                .findFirst()
                .orElseThrow();
        assertThatThrownBy(found::run).isInstanceOf(AssertionError.class).hasMessageContainingAll("fwf", words);
    }

    @Test
    void contractFailsAFormatThatIsNotAsItsAuthorSays() {
        assertFails(FormatContract.of("fwf"), "types that", "should accept");
        assertFails(FormatContract.of("fwf"), "awkward text", "does not fit a cell");
        assertFails(CONTRACT.refusingTypes(type -> type == Scalar.UUID), "types that", "should refuse");
        assertFails(CONTRACT.refusingValues((type, value) -> value.equals("NA")), "values that", "should fail");
    }

    @Test
    void fileIsReadByItsOwnRulerAndWrittenInTheChosenWidth() throws IOException {
        Path in = Files.writeString(
                folder.resolve("in.fwf"), "city     people\r\n-------- ------\r\nOslo     709000\r\nAtlantis\r\n");
        Flow<Row> cities = Flow.read(in);
        String location = folder + "/out.fwf";
        // snippet: extending-options
        cities.write(new FileSink(new DataFile(location), new FixedWidth(8)));
        // end snippet
        assertThat(cities.rowType()).hasToString("{city: String?, people: long?}");
        assertThat(Files.readAllLines(Path.of(location)))
                .containsExactly("city     people  ", "-------- --------", "Oslo     709000  ", "Atlantis         ");
    }
}
