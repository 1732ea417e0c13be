package storage;

import dev.schemas.annotation.Partition;
import dev.schemas.annotation.Schema;

@Schema
public record Sale(long id, String note, @Partition String shop) {}
