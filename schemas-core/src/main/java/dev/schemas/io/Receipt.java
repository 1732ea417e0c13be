package dev.schemas.io;

import java.io.Serializable;
import java.util.List;

/**
 * What one task staged.
 *
 * @param parts the staged files or tables, in a form that its committer understands
 */
public record Receipt(List<String> parts) implements Serializable {
    public Receipt {
        parts = List.copyOf(parts);
    }
}
