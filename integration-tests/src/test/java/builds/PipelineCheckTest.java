package builds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Pipelines;
import dev.schemas.error.ValidationException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineCheckTest {
    @TempDir
    Path root;

    @Test
    void eachWrongStepIsAnErrorAtItsLine() throws IOException {
        assertThat(errors("""
                @Pipeline static Flow<?> unknownField(Flow<Order> orders) {
                  return orders.limit(5)
                      .groupBy("contry")
                      .aggregate(count().as("n"));
                }
                @Pipeline static Flow<?> otherRecordsField(Flow<Order> orders) {
                  return orders
                      .filter(CUSTOMER.segment.eq("a"));
                }
                @Pipeline static Flow<?> mismatchedKeys(Flow<Order> orders, Flow<Customer> customers) {
                  return orders
                      .join(customers,
                          ORDER.customerId.eq(col("segment")));
                }
                @Pipeline static Flow<Customer> lacksAField(Flow<Order> orders) {
                  return orders.select(ORDER.id)
                      .as(CUSTOMER);
                }
                @Pipeline static Flow<Customer> mayBeNull(Flow<Order> orders) {
                  return helper(orders);
                }
                static Flow<Customer> helper(Flow<Order> orders) {
                  return orders.rename("note", "segment")
                      .as(CUSTOMER);
                }
                """))
                .satisfiesExactly(
                        error -> assertThat(error)
                                .startsWith("4: [SCH503] groupBy: no field \"contry\"; did you mean \"country\"?"),
                        error -> assertThat(error)
                                .startsWith("9: [SCH503] filter: ")
                                .contains("segment"),
                        error -> assertThat(error)
                                .startsWith("13: [SCH503] join: ")
                                .contains("long", "String"),
                        error -> assertThat(error)
                                .startsWith("18: [SCH503] as: ")
                                .contains("segment"),
                        error -> assertThat(error)
                                .startsWith("25: [SCH503] as: ")
                                .contains("may be null"));
    }

    @Test
    void whatNeedsDataIsAnErrorThatSaysSo() throws IOException {
        Path target = root.resolve("out.csv");
        assertThat(errors("""
                @Pipeline static Flow<?> rows(int n, Flow<Row> rows) { return rows; }
                @Pipeline static Flow<?> noSchema() { return Flow.read("orders.csv"); }
                @Pipeline static Flow<?> runs(Flow<Order> orders) { orders.write("%s"); return orders; }
                @Pipeline static Flow<?> opaque(Thread thread) { return null; }
                @Pipeline static Flow<?> badDefault(@Default("x") int n) { return null; }
                @Pipeline static Flow<?> fails(Flow<Order> orders) {
                  throw new IllegalStateException("not yet");
                }
                """.formatted(target)))
                .satisfiesExactly(
                        error -> assertThat(error)
                                .isEqualTo(
                                        "2: [SCH502] parameter 2 cannot be given a value: the fields of a flow of Row are not known without data; take a flow of a @Schema record"),
                        error -> assertThat(error).startsWith("3: [SCH503] a read with no schema needs its data"),
                        error -> assertThat(error).startsWith("4: [SCH503] ").contains("@Pipeline"),
                        error -> assertThat(error)
                                .startsWith(
                                        "5: [SCH502] parameter 1 cannot be given a value: there is no sample of Thread"),
                        error -> assertThat(error)
                                .startsWith("6: [SCH502] parameter 1 cannot be given a value: \"x\" is not"),
                        error -> assertThat(error)
                                .isEqualTo(
                                        "8: [SCH504] the pipeline threw java.lang.IllegalStateException: not yet when it was called with empty flows and sample arguments"));
        assertThat(target).doesNotExist();
    }

    @Test
    void otherParametersGetTheirDefaultOrASample() throws IOException {
        Shop.with(root, Shop.jobs("""
                @Schema record Settings(@Default("country") String key, Month month) {}
                @Pipeline static Flow<?> all(Table<Order> orders, @Default("note") String column, int limit, LocalDate day, Instant since,
                    java.math.BigDecimal least, List<String> countries, Optional<Long> id, Settings settings, java.nio.file.Path file,
                    javax.sql.DataSource database, String... more) {
                  return orders.union(Flow.read(file, ORDER)).union(Flow.read("absent.parquet", ORDER))
                      .union(Flow.read(dev.schemas.jdbc.Jdbc.table(database, more[0]), ORDER))
                      .filter(ORDER.country.eq(countries.get(0)).and(ORDER.id.gt(least)).and(ORDER.id.ne(id.get())))
                      .sortBy(column, settings.key()).limit(limit);
                }
                @Pipeline private static Flow<?> all(Flow<Customer> overloaded) { return overloaded; }
                """)).javac("-Xlint:all", "-Werror").succeeds();
        assertThat(root.resolve("classes/shop/Jobs.class")).exists();
    }

    @Test
    void methodThatNeverReturnsIsGivenUp() throws IOException {
        assertThat(errors("""
                @Pipeline static Flow<?> waits(Flow<Order> orders) throws InterruptedException {
                  Thread.sleep(Long.MAX_VALUE);
                  return orders;
                }
                """, "-Aschemas.pipeline.timeout=1"))
                .singleElement()
                .asString()
                .matches("[23]: \\[SCH505] the pipeline did not return within 1 s; it should only describe the flow.*");
    }

    @Test
    void classWhosePipelineIsWrongOrUncheckedLeavesNoClassFile() throws IOException {
        Shop.with(root, Shop.WRONG).javac().fails();
        assertThat(root.resolve("classes/shop/Order.class")).exists();
        assertThat(root.resolve("classes/shop/Jobs.class")).doesNotExist();
        String output = new Project(root)
                .source("shop/Zoo.java", "package shop; class Zoo { int i = \"\"; }")
                .javac()
                .fails()
                .output();
        assertThat(output).doesNotContain("SCH");
        assertThat(root.resolve("classes/shop/Jobs.class")).doesNotExist();
    }

    @Test
    void compiledClassThatIsProcessedAgainDoesNotHoldUpTheCheck() throws IOException {
        Shop.with(root, Shop.GOOD).javac("java.lang.String").succeeds();
        assertThat(root.resolve("classes/shop/Jobs.class")).exists();
        assertThat(Shop.with(root, Shop.WRONG).javac("java.lang.String").fails().output())
                .contains("[SCH503]");
    }

    @Test
    void classMissingAtCompileTimeIsAWarning() throws IOException {
        Project project = Shop.with(
                root,
                Shop.jobs(
                        "@Pipeline static Flow<?> a(Flow<Order> o) throws Exception { Class.forName(\"a.Driver\"); return o; }"));
        assertThat(project.javac().succeeds().output())
                .contains(
                        "Jobs.java:2: warning: [SCH506] this pipeline was not checked, since the class a.Driver is not on the compile class path;"
                                + " call Pipelines.check(Jobs.class) in a unit test");
    }

    @Test
    void unitTestCallFindsTheSameMistakes() throws Exception {
        Project project = Shop.with(root, Shop.GOOD);
        project.javac().succeeds();
        project.source("shop/Jobs.java", Shop.WRONG)
                .javac("-proc:none", "-cp", Project.path(Project.LIBRARY, project.classes()))
                .succeeds();
        try (var loader =
                new URLClassLoader(new URL[] {project.classes().toUri().toURL()})) {
            Class<?> jobs = loader.loadClass("shop.Jobs");
            assertThatThrownBy(() -> Pipelines.check(jobs))
                    .isInstanceOf(ValidationException.class)
                    .hasMessageStartingWith("german: filter: no field \"contry\"; did you mean \"country\"?");
        }
        assertThatThrownBy(() -> Pipelines.check(String.class))
                .hasMessage("java.lang.String declares no @Pipeline method");
    }

    private List<String> errors(String members, String... options) throws IOException {
        String output =
                Shop.with(root, Shop.jobs(members)).javac(options).fails().output();
        return Pattern.compile("Jobs.java:(\\d+): error: (.*)")
                .matcher(output)
                .results()
                .map(found -> found.group(1) + ": " + found.group(2))
                .toList();
    }
}
