import { expect, it } from 'vitest';
import { detectKind } from './kind.js';

it.each([
  ['entity', 'Property,Value / Height,12 m / Built,1904'],
  ['entity', 'field,value / Height,12 m'],
  ['entity', ', / Height,12 m / Keeper,Ana Roe'],
  ['relational', ', / 1,12 / 2,14'],
  ['relational', 'Port,Berths / Carrow,22 / Eelstow,31'],
  ['relational', 'Date,Value / 3 May,22 / 4 May,31'],
  ['relational', 'Port,Berths,Cranes / Carrow,22,3 / Eelstow,31,5'],
  ['relational', 'Port / Carrow'],
  ['relational', ',Port,Coast / 0,Carrow,North / 1,Eelstow,East'],
  ['matrix', ',Men,Women / North,3,4 / South,5,6'],
  ['matrix', '£m,FY2023,FY2024 / Sales,$30,$41 / Loss,(2),-'],
  ['matrix', 'Product,Jan,Feb,Total / Rope,1,2,3'],
])('finds %s in %s', (kind, text) => {
  const [header, ...rows] = text.split(' / ').map((line) => line.split(','));
  expect(detectKind({ header, rows })).toBe(kind);
});
