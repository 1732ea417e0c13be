package faults;

import static faults.SaleSchema.SALE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.error.JobException;
import dev.schemas.error.SchemasException;
import dev.schemas.error.StorageException;
import faults.Trial.Outcome;
import faults.Tripwire.Moment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.opentest4j.TestAbortedException;

/** Gives each of the {@link Subjects} each fault. The property {@code sinks} picks some by a pattern for their names. */
@Timeout(300)
class FaultsTest {
    private final Deque<AutoCloseable> afterwards = new ArrayDeque<>();

    @TempDir
    Path folder;

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        Hdfs.start(data);
    }

    @AfterAll
    static void stop() throws InterruptedException {
        Hdfs.stop();
    }

    @AfterEach
    void clearUp() throws Exception {
        if (!afterwards.isEmpty()) {
            try {
                afterwards.pop().close();
            } finally {
                clearUp();
            }
        }
    }

    private int trialsBegun;

    static List<Subject> subjects() {
        return Subjects.ALL.stream()
                .filter(subject -> subject.name().matches(System.getProperty("sinks", ".*")))
                .toList();
    }

    private Trial trial(Subject subject) throws Exception {
        Trial trial = new Trial(subject, folder.resolve("data" + trialsBegun++));
        afterwards.push(trial.store::drop);
        trial.writeOldRows();
        return trial;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("subjects")
    void fullDiskLosesNothing(Subject subject, @TempDir Path elsewhere) throws Exception {
        afterwards.push(Disk.mount(folder));
        Trial trial = trial(subject);
        String cause = trial.store.whenFull();
        // With a reject sink, a row that found no room must not pass for a bad one.
        Job rejecting = Job.create().rejects(elsewhere.resolve("rejects.csv")).rejectBudget(Long.MAX_VALUE);
        for (Moment moment : List.of(Moment.BEGIN, Moment.SECOND_BATCH, Moment.COMMIT)) {
            Outcome outcome = trial.run(
                    moment == Moment.SECOND_BATCH ? rejecting : Job.create(),
                    new Tripwire(trial.sink(), moment, () -> trial.store.setFull(true)));
            trial.store.setFull(false);
            // The rest may fit in the room that the write has already taken.
            if (moment != Moment.BEGIN && outcome.failure() == null) {
                trial.assertWritten();
                return;
            }
            assertThat(outcome.failure()).as("at %s", moment).isInstanceOf(StorageException.class);
            assertThat(outcome.failure().getMessage()).containsPattern(cause);
            trial.assertNothingLostOrLeft();
        }
        trial.assertRerunSucceeds();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("subjects")
    void interruptLosesNothing(Subject subject) throws Exception {
        Trial trial = trial(subject);
        for (Moment moment : Moment.values()) {
            Outcome outcome =
                    trial.run(Job.create(), new Tripwire(trial.sink(), moment, Thread.currentThread()::interrupt));
            assertThat(outcome.interrupted())
                    .as("the interrupt at %s is kept", moment)
                    .isTrue();
            if (moment == Moment.COMMIT && outcome.failure() == null) {
                trial.assertWritten();
                assertThat(trial.leftovers()).isEmpty();
                return;
            }
            assertThat(outcome.failure())
                    .as("at %s", moment)
                    .isInstanceOf(JobException.class)
                    .hasMessageContaining("cancelled");
            assertThat(outcome.failure().getSuppressed())
                    .as("failures in clearing up at %s", moment)
                    .noneMatch(SchemasException.class::isInstance);
            trial.assertNothingLostOrLeft();
        }
        trial.assertRerunSucceeds();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("subjects")
    void throwingLambdaLosesNothing(Subject subject) throws Exception {
        Trial trial = trial(subject);
        RuntimeException exception = new IllegalStateException("no such rate");
        Throwable failure = trial.run(
                        Job.create(),
                        lastBatchMeets(() -> {
                            throw exception;
                        }),
                        trial.sink())
                .failure();
        assertThat(failure)
                .isInstanceOf(SchemasException.class)
                .hasMessageContaining("no such rate")
                .hasCause(exception);
        trial.assertNothingLostOrLeft();

        Error error = new OutOfMemoryError("in a lambda");
        assertThat(trial.run(
                                Job.create(),
                                lastBatchMeets(() -> {
                                    throw error;
                                }),
                                trial.sink())
                        .failure())
                .isSameAs(error);
        trial.assertNothingLostOrLeft();
        trial.assertRerunSucceeds();
    }

    private static Flow<Sale> lastBatchMeets(Runnable fault) {
        return Flow.of(SALE, Sale.NEW).mapBatches(SALE, sales -> {
            if (sales.contains(Sale.NEW.get(Sale.NEW.size() - 1))) {
                fault.run();
            }
            return sales;
        });
    }

    @TestFactory
    Stream<DynamicTest> killLosesNothing(@TempDir Path temporary) throws Exception {
        List<Trial> trials = new ArrayList<>();
        List<DynamicTest> skipped = new ArrayList<>();
        for (Subject subject : subjects()) {
            try {
                trials.add(trial(subject));
            } catch (TestAbortedException noServer) {
                skipped.add(dynamicTest(subject.name(), () -> {
                    throw noServer;
                }));
            }
        }
        kill(trials, temporary);
        return Stream.concat(
                skipped.stream(),
                trials.stream()
                        .map(trial -> dynamicTest(trial.subject.name(), () -> {
                            trial.assertNothingLost();
                            trial.assertRerunSucceeds();
                            // With no lock, nothing tells the staged file or collection of a dead job from that of a
                            // live one.
                            assertThat(trial.leftovers())
                                    .hasSizeLessThan(2)
                                    .allMatch(
                                            name -> name.matches(
                                                    "(.*/)?\\.schemas-[^/]*\\.tmp .*|tmp\\.schemas\\..*|upload of .*/sales\\.csv"));
                        })));
    }

    private static void kill(List<Trial> trials, Path temporary) throws Exception {
        List<String> arguments = new ArrayList<>();
        for (Trial trial : trials) {
            arguments.addAll(List.of(Integer.toString(Subjects.ALL.indexOf(trial.subject)), trial.store.address()));
        }
        Process victim = Jvm.start(Victim.class, temporary, arguments);
        try {
            assertThat(victim.inputReader(UTF_8).readLine())
                    .as(() -> contentOf(temporary.resolve("errors").toFile()))
                    .isEqualTo("stopped");
        } finally {
            victim.destroyForcibly().waitFor();
        }
        for (Trial trial : trials) {
            trial.store.lapseLocks();
        }
    }
}
