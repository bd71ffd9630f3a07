<configuration>
  <!-- A traced run turns the servers' logs on, and takes them into its trace. -->
  <root level="OFF"/>
</configuration>
