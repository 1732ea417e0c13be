package dev.schemas.dataset;

import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.TaskContext;
import dev.schemas.io.TaskWriters;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/**
 * One write to a dataset. Its tasks stage files in a hidden folder, and each receipt lists a partition and a staged file
 * in turn. The process that began the write holds the dataset's lock until it commits or aborts.
 */
final class DatasetWrite implements DatasetStaging {
    private final Target target;
    private final Contents before;
    private final Commits commits;
    private final Writers writers;

    /** Each attempt at a task has names of its own, and only the one whose receipt is committed counts. */
    private record Writers(Target target, Partitioning partitioning, Contents before, String staging)
            implements TaskWriters {
        @Override
        public SinkWriter<?> open(int task, TaskContext context) {
            return new DatasetWriter(target, partitioning, before, staging + task + "-" + UUID.randomUUID(), context);
        }
    }

    private DatasetWrite(Target target, Partitioning partitioning, Contents before, Commits commits) {
        this.target = target;
        this.before = before;
        this.commits = commits;
        this.writers =
                new Writers(target, partitioning, before, target.storage().absolute(commits.staging()));
    }

    static DatasetWrite begin(Target target, Partitioning partitioning) throws IOException {
        Commits commits = Commits.lock(target);
        try {
            commits.clear();
            return new DatasetWrite(target, partitioning, Contents.of(target, partitioning), commits);
        } catch (IOException | RuntimeException e) {
            commits.close();
            throw e;
        }
    }

    @Override
    public SinkWriter<?> open(int task, TaskContext context) {
        return writers.open(task, context);
    }

    @Override
    public Optional<TaskWriters> share(TaskContext job) {
        return Optional.of(writers);
    }

    @Override
    public void commit(List<Receipt> receipts) throws IOException {
        Map<String, String> added = new LinkedHashMap<>();
        Set<String> written = new TreeSet<>();
        String unique = UUID.randomUUID().toString().substring(0, 8);
        long write = before.nextWrite();
        for (Receipt receipt : receipts) {
            for (int i = 0; i < receipt.parts().size(); i += 2) {
                String partition = receipt.parts().get(i);
                String name = String.format(
                        Locale.ROOT, "part-%06d-%06d-%s.%s", write, added.size(), unique, target.extension());
                added.put(before.folderOf(partition) + name, receipt.parts().get(i + 1));
                written.add(partition);
            }
        }
        List<String> removed = switch (target.mode()) {
            case CREATE, APPEND -> List.of();
            case REPLACE -> before.files();
            case REPLACE_PARTITIONS ->
                written.stream()
                        .flatMap(partition -> before.partitions().getOrDefault(partition, List.of()).stream())
                        .toList();
        };
        if (added.isEmpty() && removed.size() == before.files().size()) {
            commits.markWritten();
        }
        commits.commit(added, removed);
    }

    @Override
    public Map<String, String> folders(List<Receipt> receipts) {
        Map<String, String> folders = new LinkedHashMap<>();
        for (Receipt receipt : receipts) {
            for (int i = 0; i < receipt.parts().size(); i += 2) {
                folders.computeIfAbsent(receipt.parts().get(i), before::folderOf);
            }
        }
        return folders;
    }

    @Override
    public boolean heldFiles(String partition) {
        return before.partitions().containsKey(partition);
    }

    @Override
    public void abort() throws IOException {
        commits.abort();
    }
}
