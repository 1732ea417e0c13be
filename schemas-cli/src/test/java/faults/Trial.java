package faults;

import static faults.SaleSchema.SALE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.io.Sink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One sink that holds old rows, and the checks of what a job that meets a fault does to it. */
final class Trial {
    final Subject subject;
    final Store store;
    private List<Sale> rows;
    private List<String> inventory;

    /** What a job threw, if anything, and whether its thread was interrupted afterwards. */
    record Outcome(Throwable failure, boolean interrupted) {}

    Trial(Subject subject, Path folder) throws Exception {
        this.subject = subject;
        this.store = subject.store().apply(Files.createDirectory(folder));
    }

    void writeOldRows() throws Exception {
        rows = subject.oldRows();
        subject.write(store, rows);
        inventory = store.inventory();
    }

    Sink sink() {
        return subject.sink().apply(store.address());
    }

    /** Runs a job, and checks that it lets go of all that it took. */
    Outcome run(Job job, Flow<Sale> flow, Sink sink) throws Exception {
        Held before = Held.now();
        Throwable failure = catchThrowable(() -> subject.route().write(job.threads(2), flow, sink));
        Outcome outcome = new Outcome(failure, Thread.interrupted());
        before.assertNoMore(store);
        return outcome;
    }

    Outcome run(Job job, Sink sink) throws Exception {
        return run(job, Flow.of(SALE, Sale.NEW), sink);
    }

    /** Checks that the old rows are there, with only as much of the new as the sink's promise allows. */
    void assertNothingLost() {
        if (subject.effect().isAtomic()) {
            assertHolds(rows);
            return;
        }
        List<Sale> old = subject.oldRows();
        rows = subject.read(store);
        if (subject.effect() == Subject.Effect.RECORDS_THE_RUN) {
            assertThat(rows.equals(old) || rows.equals(Sale.NEW.subList(0, rows.size())))
                    .as("the rows are the old, or the first of the new")
                    .isTrue();
            return;
        }
        Set<Sale> whole = new HashSet<>(Sale.NEW);
        whole.addAll(old);
        assertThat(rows).filteredOn(row -> !whole.contains(row)).isEmpty();
        assertThat(rows.stream().map(Sale::id))
                .containsAll(old.stream().map(Sale::id).toList());
    }

    void assertNothingLostOrLeft() throws Exception {
        assertNothingLost();
        if (subject.effect().isAtomic()) {
            assertThat(store.inventory()).isEqualTo(inventory);
        }
        assertThat(leftovers()).isEmpty();
    }

    void assertWritten() {
        List<Sale> expected = new ArrayList<>(subject.effect().adds() ? rows : List.of());
        expected.addAll(Sale.NEW);
        assertHolds(expected);
    }

    void assertRerunSucceeds() {
        subject.write(store, Sale.NEW);
        assertWritten();
    }

    List<String> leftovers() throws Exception {
        return store.inventory().stream()
                .filter(name -> name.matches("(.*/)?(\\.schemas-|tmp\\.schemas\\.|schemas_load).*|upload of .*"))
                .toList();
    }

    private void assertHolds(List<Sale> expected) {
        List<Sale> found = subject.read(store);
        assertThat(found.size()).as("rows in %s", subject).isEqualTo(expected.size());
        assertThat(sorted(found).equals(sorted(expected)))
                .as("%s holds the right rows", subject)
                .isTrue();
    }

    private static List<Sale> sorted(List<Sale> rows) {
        return rows.stream().sorted(Comparator.comparing(Sale::id)).toList();
    }
}
