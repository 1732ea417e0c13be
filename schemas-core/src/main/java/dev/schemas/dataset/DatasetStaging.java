package dev.schemas.dataset;

import dev.schemas.io.Receipt;
import dev.schemas.io.Staging;
import java.util.List;
import java.util.Map;

/** A write to a dataset, which tells what a catalogue of its partitions must know before the commit. */
public interface DatasetStaging extends Staging {
    /**
     * Returns the partitions that were written, each by its plain name, such as {@code month=3/}, with the folder that
     * its files go to, such as {@code month=03/}. A dataset with no partitions has the empty name.
     */
    Map<String, String> folders(List<Receipt> receipts);

    /** Tells whether a partition had files when the write began. A write that replaces all does not look. */
    boolean heldFiles(String partition);
}
