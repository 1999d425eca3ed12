schema: schema.graphql
documents: src/**/*.graphql
generates:
  src/app/server/generated.ts:
    plugins: [typescript, typescript-operations, typed-document-node]
    config:
      enumsAsTypes: true
      skipTypename: true
      useTypeImports: true
      avoidOptionals: { field: true }
      strictScalars: true
      scalars: { DateTime: string, Void: 'null' }
