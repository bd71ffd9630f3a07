package io.paddock.api.storage;

import org.osgi.annotation.versioning.ConsumerType;

/** The service behind a value of the {@code transactionLog} setting. */
@ConsumerType
public interface TransactionLogProvider extends StorageProvider<TransactionLog> {}
